; Branches, and the phis that they feed.
;
; RUN: riffle-llc %s -o - | FileCheck %s

declare void @work()
declare void @complain() cold

; CHECK-LABEL: one_bit:
; CHECK-NEXT:  tb{{n?}}z x0, #40,
define void @one_bit(i64 %a) nounwind {
  %m = and i64 %a, 1099511627776
  %c = icmp eq i64 %m, 0
  br i1 %c, label %then, label %done
then:
  tail call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: two_bits:
; CHECK-NEXT:  and [[BITS:w[0-9]+]], w0, #0x6
; CHECK-NEXT:  cb{{n?}}z [[BITS]],
define void @two_bits(i32 %a) nounwind {
  %m = and i32 %a, 6
  %c = icmp eq i32 %m, 0
  br i1 %c, label %then, label %done
then:
  tail call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: sign_of_byte:
; CHECK-NEXT:  tb{{n?}}z w0, #7,
define void @sign_of_byte(i8 %a) nounwind {
  %c = icmp sgt i8 %a, -1
  br i1 %c, label %then, label %done
then:
  tail call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: neither_null:
; CHECK-NEXT:  cbz x0,
; CHECK-NEXT:  cb{{n?}}z x1,
define void @neither_null(ptr %p, ptr %q) nounwind {
  %a = icmp ne ptr %p, null
  %b = icmp ne ptr %q, null
  %c = select i1 %a, i1 %b, i1 false
  br i1 %c, label %then, label %done
then:
  tail call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: between:
; CHECK-NEXT:  cmp w0, w1
; CHECK-NEXT:  ccmp w0, w2, #0, gt
; CHECK-NEXT:  b.{{lt|ge}}
define void @between(i32 %x, i32 %low, i32 %high) nounwind {
  %a = icmp sgt i32 %x, %low
  %b = icmp slt i32 %x, %high
  %c = and i1 %a, %b
  br i1 %c, label %then, label %done
then:
  tail call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: checked_sum:
; CHECK-NEXT:  adds w0, w0, w1
; CHECK-NEXT:  b.vs
; CHECK-NEXT:  ret
define i32 @checked_sum(i32 %a, i32 %b) nounwind {
  %p = call {i32, i1} @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %over = extractvalue {i32, i1} %p, 1
  br i1 %over, label %trap, label %done
trap:
  call void @llvm.trap()
  unreachable
done:
  %sum = extractvalue {i32, i1} %p, 0
  ret i32 %sum
}

; CHECK-LABEL: cold_call:
; CHECK:       ret
; CHECK:       complain
define void @cold_call(i1 %c, ptr %p) nounwind {
  br i1 %c, label %then, label %done
then:
  call void @complain()
  br label %done
done:
  store i8 0, ptr %p
  ret void
}

; CHECK-LABEL: weighted:
; CHECK:       #22
; CHECK:       #11
define void @weighted(i1 %c, ptr %p, ptr %q) nounwind {
  br i1 %c, label %seldom, label %often, !prof !{!"branch_weights", i32 1, i32 2000}
seldom:
  store i8 11, ptr %p
  ret void
often:
  store i32 22, ptr %q
  ret void
}

; CHECK-LABEL: phi_of_loads:
; CHECK-NOT:   and
; CHECK:       ret
define i32 @phi_of_loads(i1 %c, ptr %p) nounwind {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i8, ptr %p
  br label %done
done:
  %byte = phi i8 [-1, %entry], [%x, %then]
  %r = zext i8 %byte to i32
  ret i32 %r
}

; CHECK-LABEL: phi_of_argument:
; CHECK:       and w0, {{.*}}, #0xff
define i32 @phi_of_argument(i1 %c, ptr %p, i8 %a) nounwind {
entry:
  br i1 %c, label %then, label %done
then:
  %x = load i8, ptr %p
  br label %done
done:
  %byte = phi i8 [%a, %entry], [%x, %then]
  %r = zext i8 %byte to i32
  ret i32 %r
}
