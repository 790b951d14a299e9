; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -verify-each %s -o - | FileCheck %s

; Several operations of the IR that are one instruction.

; CHECK-LABEL: chosen_difference:
; CHECK:       uabd v0.16b, v0.16b, v1.16b
; CHECK-NEXT:  ret
define <16 x i8> @chosen_difference(<16 x i8> %a, <16 x i8> %b) nounwind {
  %m = icmp ult <16 x i8> %b, %a
  %x = sub <16 x i8> %a, %b
  %y = sub <16 x i8> %b, %a
  %r = select <16 x i1> %m, <16 x i8> %x, <16 x i8> %y
  ret <16 x i8> %r
}

; CHECK-LABEL: chosen_the_other_way:
; CHECK-NOT:   abd
; CHECK:       cmhi
define <16 x i8> @chosen_the_other_way(<16 x i8> %a, <16 x i8> %b) nounwind {
  %m = icmp ult <16 x i8> %a, %b
  %x = sub <16 x i8> %a, %b
  %y = sub <16 x i8> %b, %a
  %r = select <16 x i1> %m, <16 x i8> %x, <16 x i8> %y
  ret <16 x i8> %r
}

; CHECK-LABEL: rotate_mixed:
; CHECK:       xar z0.s, z0.s, z1.s, #25
; CHECK-NEXT:  ret
define <4 x i32> @rotate_mixed(<4 x i32> %a, <4 x i32> %b) nounwind {
  %x = xor <4 x i32> %a, %b
  %r = call <4 x i32> @llvm.fshl(<4 x i32> %x, <4 x i32> %x, <4 x i32> splat (i32 7))
  ret <4 x i32> %r
}

; CHECK-LABEL: funnel_of_two:
; CHECK-NOT:   xar
; CHECK:       usra
define <4 x i32> @funnel_of_two(<4 x i32> %a, <4 x i32> %b) nounwind {
  %r = call <4 x i32> @llvm.fshl(<4 x i32> %a, <4 x i32> %b, <4 x i32> splat (i32 7))
  ret <4 x i32> %r
}

; A mask that serves two wide accesses is unpacked once.
; CHECK-LABEL: unpack_once:
; CHECK-COUNT-6: punpk
; CHECK-NOT:   punpk
; CHECK:       ret
define void @unpack_once(ptr %p, ptr %q, <vscale x 16 x i1> %m) nounwind {
  %v = call <vscale x 16 x i32> @llvm.masked.load(ptr %p, <vscale x 16 x i1> %m, <vscale x 16 x i32> poison)
  call void @llvm.masked.store(<vscale x 16 x i32> %v, ptr %q, <vscale x 16 x i1> %m)
  ret void
}

; CHECK-LABEL: residue:
; CHECK:       sub [[LESS:v[0-9]+]].4s, v0.4s, v1.4s
; CHECK-NEXT:  umin v0.4s, v0.4s, [[LESS]].4s
; CHECK-NEXT:  ret
define <4 x i32> @residue(<4 x i32> %x, <4 x i32> %m) nounwind {
  %below = icmp ult <4 x i32> %x, %m
  %less = sub <4 x i32> %x, %m
  %r = select <4 x i1> %below, <4 x i32> %x, <4 x i32> %less
  ret <4 x i32> %r
}

; CHECK-LABEL: residue_keeps_its_bound:
; CHECK-NOT:   umin
; CHECK:       cmhs
define <4 x i32> @residue_keeps_its_bound(<4 x i32> %x, <4 x i32> %m) nounwind {
  %below = icmp ule <4 x i32> %x, %m
  %less = sub <4 x i32> %x, %m
  %r = select <4 x i1> %below, <4 x i32> %x, <4 x i32> %less
  ret <4 x i32> %r
}

; CHECK-LABEL: shift_and_clamp:
; CHECK:       uqshrn v0.4h, v0.4s, #9
; CHECK-NEXT:  ret
define <4 x i16> @shift_and_clamp(<4 x i32> %x) nounwind {
  %s = lshr <4 x i32> %x, splat (i32 9)
  %c = call <4 x i32> @llvm.umin(<4 x i32> %s, <4 x i32> splat (i32 65535))
  %r = trunc <4 x i32> %c to <4 x i16>
  ret <4 x i16> %r
}

; CHECK-LABEL: signed_shift_unsigned_clamp:
; CHECK:       sshr
; CHECK-NEXT:  uqxtn
define <4 x i16> @signed_shift_unsigned_clamp(<4 x i32> %x) nounwind {
  %s = ashr <4 x i32> %x, splat (i32 9)
  %c = call <4 x i32> @llvm.umin(<4 x i32> %s, <4 x i32> splat (i32 65535))
  %r = trunc <4 x i32> %c to <4 x i16>
  ret <4 x i16> %r
}

; CHECK-LABEL: negate_amount_once:
; CHECK:       neg
; CHECK-NOT:   neg
; CHECK:       ret
define <8 x i32> @negate_amount_once(<8 x i32> %x, i32 %n) nounwind {
  %first = insertelement <8 x i32> poison, i32 %n, i64 0
  %all = shufflevector <8 x i32> %first, <8 x i32> poison, <8 x i32> zeroinitializer
  %r = lshr <8 x i32> %x, %all
  ret <8 x i32> %r
}

; CHECK-LABEL: distance_without_wrap:
; CHECK:       sabd v0.4s, v0.4s, v1.4s
; CHECK-NEXT:  ret
define <4 x i32> @distance_without_wrap(<4 x i32> %a, <4 x i32> %b) nounwind {
  %d = sub nsw <4 x i32> %a, %b
  %r = call <4 x i32> @llvm.abs(<4 x i32> %d, i1 false)
  ret <4 x i32> %r
}

; CHECK-LABEL: difference_may_wrap:
; CHECK:       sub
; CHECK-NEXT:  abs
define <4 x i32> @difference_may_wrap(<4 x i32> %a, <4 x i32> %b) nounwind {
  %d = sub <4 x i32> %a, %b
  %r = call <4 x i32> @llvm.abs(<4 x i32> %d, i1 false)
  ret <4 x i32> %r
}

; CHECK-LABEL: times_an_extended_lane:
; CHECK-NOT:   sshll
; CHECK:       smull v0.4s, v0.4h,
define <4 x i32> @times_an_extended_lane(<4 x i16> %a, <8 x i16> %taps) nounwind {
  %all = sext <8 x i16> %taps to <8 x i32>
  %tap = shufflevector <8 x i32> %all, <8 x i32> poison, <4 x i32> splat (i32 5)
  %x = sext <4 x i16> %a to <4 x i32>
  %r = mul <4 x i32> %x, %tap
  ret <4 x i32> %r
}

; CHECK-LABEL: bytes_times_halfwords:
; CHECK:       ushll
; CHECK-NOT:   shll
; CHECK-COUNT-2: smull
define <8 x i32> @bytes_times_halfwords(<8 x i8> %a, <8 x i16> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i32>
  %y = sext <8 x i16> %b to <8 x i32>
  %r = mul <8 x i32> %x, %y
  ret <8 x i32> %r
}

; CHECK-LABEL: halves_of_both_signs:
; CHECK-NOT:   mull
; CHECK:       mul v0.4s
define <4 x i32> @halves_of_both_signs(<4 x i16> %a, <4 x i16> %b) nounwind {
  %x = zext <4 x i16> %a to <4 x i32>
  %y = sext <4 x i16> %b to <4 x i32>
  %r = mul <4 x i32> %x, %y
  ret <4 x i32> %r
}

; CHECK-LABEL: one_field_of_eight:
; CHECK-NOT:   mov v{{[0-9]+}}.b
; CHECK:       ret
define <16 x i8> @one_field_of_eight(ptr %p) nounwind {
  %v = load <128 x i8>, ptr %p
  %r = shufflevector <128 x i8> %v, <128 x i8> poison, <16 x i32> <i32 3, i32 11, i32 19, i32 27, i32 35, i32 43, i32 51, i32 59, i32 67, i32 75, i32 83, i32 91, i32 99, i32 107, i32 115, i32 123>
  ret <16 x i8> %r
}

; CHECK-LABEL: all_lanes:
; CHECK:       cmn x{{[0-9]+}}, #1
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @all_lanes(<16 x i8> %a, <16 x i8> %b) nounwind {
  %m = icmp ugt <16 x i8> %a, %b
  %bits = bitcast <16 x i1> %m to i16
  %r = icmp eq i16 %bits, -1
  ret i1 %r
}

; CHECK-LABEL: clamp_to_a_quarter:
; CHECK:       sqxtun
; CHECK-NEXT:  sqxtun2
; CHECK-NEXT:  uqxtn v0.8b
; CHECK-NEXT:  ret
define <8 x i8> @clamp_to_a_quarter(<8 x i32> %x) nounwind {
  %low = call <8 x i32> @llvm.smax(<8 x i32> %x, <8 x i32> zeroinitializer)
  %both = call <8 x i32> @llvm.umin(<8 x i32> %low, <8 x i32> splat (i32 255))
  %r = trunc <8 x i32> %both to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: clamp_above_only:
; CHECK-NOT:   qxt
; CHECK:       ret
define <8 x i8> @clamp_above_only(<8 x i32> %x) nounwind {
  %high = call <8 x i32> @llvm.smin(<8 x i32> %x, <8 x i32> splat (i32 255))
  %r = trunc <8 x i32> %high to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: insert_right:
; CHECK:       sri z0.b, z1.b, #3
; CHECK-NEXT:  ret
define <vscale x 16 x i8> @insert_right(<vscale x 16 x i8> %d, <vscale x 16 x i8> %n) nounwind {
  %low = lshr <vscale x 16 x i8> %n, splat (i8 3)
  %top = and <vscale x 16 x i8> %d, splat (i8 -32)
  %r = or <vscale x 16 x i8> %top, %low
  ret <vscale x 16 x i8> %r
}

; CHECK-LABEL: insert_left:
; CHECK:       sli v0.8h, v1.8h, #3
; CHECK-NEXT:  ret
define <8 x i16> @insert_left(<8 x i16> %d, <8 x i16> %n) nounwind {
  %top = shl <8 x i16> %n, splat (i16 3)
  %low = and <8 x i16> %d, splat (i16 7)
  %r = or <8 x i16> %top, %low
  ret <8 x i16> %r
}

; CHECK-LABEL: fields_overlap:
; CHECK-NOT:   sri
; CHECK:       orr
define <16 x i8> @fields_overlap(<16 x i8> %d, <16 x i8> %n) nounwind {
  %low = lshr <16 x i8> %n, splat (i8 3)
  %top = and <16 x i8> %d, splat (i8 -16)
  %r = or <16 x i8> %top, %low
  ret <16 x i8> %r
}

; CHECK-LABEL: count_bits_of_mask:
; CHECK:       cmhi
; CHECK-NEXT:  addv b
; CHECK-NOT:   cnt
; CHECK:       ret
define i16 @count_bits_of_mask(<16 x i8> %a, <16 x i8> %b) nounwind {
  %m = icmp ugt <16 x i8> %a, %b
  %bits = bitcast <16 x i1> %m to i16
  %r = call i16 @llvm.ctpop(i16 %bits)
  ret i16 %r
}

; CHECK-LABEL: count_bits_of_bytes:
; CHECK:       cnt
define i64 @count_bits_of_bytes(<8 x i8> %a) nounwind {
  %bits = bitcast <8 x i8> %a to i64
  %r = call i64 @llvm.ctpop(i64 %bits)
  ret i64 %r
}

; CHECK-LABEL: narrow_a_mask_in_neon:
; CHECK-NOT:   splice
; CHECK:       ld1b
define <16 x i8> @narrow_a_mask_in_neon(ptr %p, <16 x i32> %a) nounwind {
  %m = icmp sgt <16 x i32> %a, zeroinitializer
  %r = call <16 x i8> @llvm.masked.load(ptr %p, <16 x i1> %m, <16 x i8> poison)
  ret <16 x i8> %r
}

; The halfwords are in Neon and the words in SVE. No mull takes both signs.
; CHECK-LABEL: both_signs_at_256_bits:
; CHECK-NOT:   mull
; CHECK:       ret
define void @both_signs_at_256_bits(<8 x i8> %a, <8 x i8> %b, ptr %p) nounwind vscale_range(2,2) {
  %x = zext <8 x i8> %a to <8 x i32>
  %y = sext <8 x i8> %b to <8 x i32>
  %r = mul <8 x i32> %x, %y
  store <8 x i32> %r, ptr %p
  ret void
}
