; The planner replaces a tree of permutes by the cheapest equal one.
;
; RUN: riffle-llc -mattr=+sve < %s | FileCheck %s

; CHECK-LABEL: mirror_twice:
; CHECK-NEXT: ret
define <vscale x 8 x bfloat> @mirror_twice(<vscale x 8 x bfloat> %x) nounwind {
  %m = call <vscale x 8 x bfloat> @llvm.vector.reverse(<vscale x 8 x bfloat> %x)
  %r = call <vscale x 8 x bfloat> @llvm.vector.reverse(<vscale x 8 x bfloat> %m)
  ret <vscale x 8 x bfloat> %r
}

; Another width undoes nothing.
; CHECK-LABEL: mirror_two_widths:
; CHECK-COUNT-2: {{rev|zip}}
; CHECK-NEXT: ret
define <vscale x 4 x i32> @mirror_two_widths(<vscale x 2 x i64> %x) nounwind {
  %m = call <vscale x 2 x i64> @llvm.vector.reverse(<vscale x 2 x i64> %x)
  %c = bitcast <vscale x 2 x i64> %m to <vscale x 4 x i32>
  %z = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %c, <vscale x 4 x i32> %c)
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %z)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: weave_unweave:
; CHECK-NEXT: ret
define <vscale x 8 x bfloat> @weave_unweave(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y) nounwind {
  %l = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y)
  %h = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip2(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.uzp1(<vscale x 8 x bfloat> %l, <vscale x 8 x bfloat> %h)
  ret <vscale x 8 x bfloat> %r
}

; The halves come from different vectors.
; CHECK-LABEL: weave_unweave_others:
; CHECK-NEXT: zip1
; CHECK-NEXT: zip2
; CHECK-NEXT: uzp1
; CHECK-NEXT: ret
define <vscale x 8 x bfloat> @weave_unweave_others(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y, <vscale x 8 x bfloat> %z) nounwind {
  %l = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(<vscale x 8 x bfloat> %x, <vscale x 8 x bfloat> %y)
  %h = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip2(<vscale x 8 x bfloat> %z, <vscale x 8 x bfloat> %y)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.uzp1(<vscale x 8 x bfloat> %l, <vscale x 8 x bfloat> %h)
  ret <vscale x 8 x bfloat> %r
}

; CHECK-LABEL: mirrored_weave:
; CHECK-NEXT: zip2 z0.s, z1.s, z0.s
; CHECK-NEXT: ret
define <vscale x 4 x i32> @mirrored_weave(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y) nounwind {
  %a = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %x)
  %b = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %y)
  %z = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b)
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %z)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: across_widths:
; CHECK-NEXT: ptrue [[P:p[0-7]]].s
; CHECK-NEXT: revb z0.s, [[P]]/m, z0.s
; CHECK-NEXT: ret
define <vscale x 4 x i32> @across_widths(<vscale x 16 x i8> %x) nounwind {
  %a = call <vscale x 16 x i8> @llvm.vector.reverse(<vscale x 16 x i8> %x)
  %c = bitcast <vscale x 16 x i8> %a to <vscale x 4 x i32>
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %c)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: source_drops_out:
; CHECK-NEXT: trn1 z0.s, z0.s, z2.s
; CHECK-NEXT: ret
define <vscale x 4 x i32> @source_drops_out(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y, <vscale x 4 x i32> %z) nounwind {
  %t = call <vscale x 4 x i32> @llvm.aarch64.sve.trn1(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.trn1(<vscale x 4 x i32> %t, <vscale x 4 x i32> %z)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: unpack_and_pack:
; CHECK-NEXT: ret
define <vscale x 8 x i16> @unpack_and_pack(<vscale x 8 x i16> %x) nounwind {
  %l = call <vscale x 4 x i32> @llvm.aarch64.sve.uunpklo(<vscale x 8 x i16> %x)
  %h = call <vscale x 4 x i32> @llvm.aarch64.sve.sunpkhi(<vscale x 8 x i16> %x)
  %a = bitcast <vscale x 4 x i32> %l to <vscale x 8 x i16>
  %b = bitcast <vscale x 4 x i32> %h to <vscale x 8 x i16>
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.uzp1(<vscale x 8 x i16> %a, <vscale x 8 x i16> %b)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: slides_add_up:
; CHECK-NEXT: ext z0.b, z0.b, z0.b, #12
; CHECK-NEXT: ret
define <vscale x 4 x i32> @slides_add_up(<vscale x 4 x i32> %x) nounwind {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 1)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 2)
  ret <vscale x 4 x i32> %r
}

; At 128 bits these two rotate by 20 bytes, whereas ext #20 does nothing.
; CHECK-LABEL: slides_pass_the_end:
; CHECK-NEXT: ext {{.*}} #12
; CHECK-NEXT: ext {{.*}} #8
; CHECK-NEXT: ret
define <vscale x 4 x i32> @slides_pass_the_end(<vscale x 4 x i32> %x) nounwind {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 3)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ext(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 2)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: slide_there_and_back:
; CHECK-NEXT: ret
define <vscale x 4 x i32> @slide_there_and_back(<vscale x 4 x i32> %x) nounwind {
  %a = call <vscale x 4 x i32> @llvm.vector.splice.right(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 2)
  %r = call <vscale x 4 x i32> @llvm.vector.splice.left(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 2)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: quadword_twice:
; CHECK-NEXT: mov z0.q, z0.q[1]
; CHECK-NEXT: ret
define <vscale x 4 x i32> @quadword_twice(<vscale x 4 x i32> %x) nounwind {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %x, i64 1)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %a, i64 0)
  ret <vscale x 4 x i32> %r
}

; The second dupq gives zero at 128 bits, so it has to stay.
; CHECK-LABEL: quadword_out_of_range:
; CHECK-NEXT: mov [[Z:z[0-9]+]].q, q0
; CHECK-NEXT: mov z0.q, [[Z]].q[1]
; CHECK-NEXT: ret
define <vscale x 4 x i32> @quadword_out_of_range(<vscale x 4 x i32> %x) nounwind {
  %a = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %x, i64 0)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.dupq.lane(<vscale x 4 x i32> %a, i64 1)
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: identity_lookup:
; CHECK-NEXT: ret
define <vscale x 8 x i16> @identity_lookup(<vscale x 8 x i16> %x) nounwind {
  %i = call <vscale x 8 x i16> @llvm.aarch64.sve.index(i16 0, i16 1)
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.tbl(<vscale x 8 x i16> %x, <vscale x 8 x i16> %i)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: lookup_that_mirrors:
; CHECK-NEXT: rev z0.d, z0.d
; CHECK-NEXT: ret
define <vscale x 2 x i64> @lookup_that_mirrors(<vscale x 2 x i64> %x) nounwind {
  %n = call i64 @llvm.aarch64.sve.cntd(i32 31)
  %l = add i64 %n, -1
  %i = call <vscale x 2 x i64> @llvm.aarch64.sve.index(i64 %l, i64 -1)
  %r = call <vscale x 2 x i64> @llvm.aarch64.sve.tbl(<vscale x 2 x i64> %x, <vscale x 2 x i64> %i)
  ret <vscale x 2 x i64> %r
}

; This one ends in a zero.
; CHECK-LABEL: lookup_off_by_one:
; CHECK-NEXT: index
; CHECK-NEXT: tbl
; CHECK-NEXT: ret
define <vscale x 8 x i16> @lookup_off_by_one(<vscale x 8 x i16> %x) nounwind {
  %i = call <vscale x 8 x i16> @llvm.aarch64.sve.index(i16 1, i16 1)
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.tbl(<vscale x 8 x i16> %x, <vscale x 8 x i16> %i)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: weave_with_zero:
; CHECK-NEXT: uunpkhi z0.s, z0.h
; CHECK-NEXT: ret
define <vscale x 8 x i16> @weave_with_zero(<vscale x 8 x i16> %x) nounwind {
  %r = call <vscale x 8 x i16> @llvm.aarch64.sve.zip2(<vscale x 8 x i16> %x, <vscale x 8 x i16> zeroinitializer)
  ret <vscale x 8 x i16> %r
}

; CHECK-LABEL: mirror_mask_twice:
; CHECK-NEXT: ret
define <vscale x 16 x i1> @mirror_mask_twice(<vscale x 16 x i1> %p) nounwind {
  %m = call <vscale x 16 x i1> @llvm.aarch64.sve.rev.b16(<vscale x 16 x i1> %p)
  %r = call <vscale x 16 x i1> @llvm.aarch64.sve.rev.b16(<vscale x 16 x i1> %m)
  ret <vscale x 16 x i1> %r
}

; Predicates have no revb.
; CHECK-LABEL: mirror_mask_two_widths:
; CHECK-NEXT: rev p0.b, p0.b
; CHECK-NEXT: rev p0.h, p0.h
; CHECK-NEXT: ret
define <vscale x 16 x i1> @mirror_mask_two_widths(<vscale x 16 x i1> %p) nounwind {
  %m = call <vscale x 16 x i1> @llvm.vector.reverse(<vscale x 16 x i1> %p)
  %r = call <vscale x 16 x i1> @llvm.aarch64.sve.rev.b16(<vscale x 16 x i1> %m)
  ret <vscale x 16 x i1> %r
}

; CHECK-LABEL: weave_unweave_masks:
; CHECK-NEXT: mov p0.b, p1.b
; CHECK-NEXT: ret
define <vscale x 4 x i1> @weave_unweave_masks(<vscale x 4 x i1> %p, <vscale x 4 x i1> %q) nounwind {
  %l = call <vscale x 4 x i1> @llvm.aarch64.sve.zip1(<vscale x 4 x i1> %p, <vscale x 4 x i1> %q)
  %h = call <vscale x 4 x i1> @llvm.aarch64.sve.zip2(<vscale x 4 x i1> %p, <vscale x 4 x i1> %q)
  %r = call <vscale x 4 x i1> @llvm.aarch64.sve.uzp2(<vscale x 4 x i1> %l, <vscale x 4 x i1> %h)
  ret <vscale x 4 x i1> %r
}

; Between its lanes, rev keeps whatever was there.
; CHECK-LABEL: mirror_then_widen_mask:
; CHECK-DAG: rev
; CHECK-DAG: ptrue {{p[0-9]+}}.h
; CHECK: {{and|mov}} p0.b
; CHECK-NEXT: ret
define <vscale x 16 x i1> @mirror_then_widen_mask(<vscale x 8 x i1> %p) nounwind {
  %m = call <vscale x 8 x i1> @llvm.vector.reverse(<vscale x 8 x i1> %p)
  %r = call <vscale x 16 x i1> @llvm.aarch64.sve.convert.to.svbool(<vscale x 8 x i1> %m)
  ret <vscale x 16 x i1> %r
}

; CHECK-LABEL: mirror_twice_shared:
; CHECK-NEXT: rev [[M:z[0-9]+]].s, z0.s
; CHECK-NEXT: str [[M]], [x0]
; CHECK-NEXT: ret
define <vscale x 4 x i32> @mirror_twice_shared(<vscale x 4 x i32> %x, ptr %to) nounwind {
  %m = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %x)
  store <vscale x 4 x i32> %m, ptr %to
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %m)
  ret <vscale x 4 x i32> %r
}

; rev(zip2(y, x)) would take two instructions where the reversals have to stay.
; CHECK-LABEL: shared_stays_short:
; CHECK-COUNT-2: rev
; CHECK-COUNT-2: str
; CHECK-NEXT: zip1
; CHECK-NEXT: ret
define <vscale x 4 x i32> @shared_stays_short(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y, ptr %p, ptr %q) nounwind {
  %a = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %x)
  %b = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %y)
  store <vscale x 4 x i32> %a, ptr %p
  store <vscale x 4 x i32> %b, ptr %q
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b)
  ret <vscale x 4 x i32> %r
}

; Nor does work move into a loop.
; CHECK-LABEL: hoisted_stays_out:
; CHECK-COUNT-2: rev
; CHECK-NOT: {{rev|zip2}}
; CHECK: zip1
; CHECK-NOT: rev
; CHECK: b.{{lo|ne}}
; CHECK: ret
define <vscale x 4 x i32> @hoisted_stays_out(<vscale x 4 x i32> %x, <vscale x 4 x i32> %y, ptr %p, i64 %n) nounwind {
entry:
  %a = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %x)
  %b = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %y)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b)
  store volatile <vscale x 4 x i32> %r, ptr %p
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret <vscale x 4 x i32> %r
}
