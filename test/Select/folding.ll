; When an inner node folds into its user, and what costs no instruction.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: one_use:
; CHECK-NEXT:  madd x0, x0, x1, x2
; CHECK-NEXT:  ret
define i64 @one_use(i64 %a, i64 %b, i64 %c) nounwind {
  %product = mul i64 %a, %b
  %r = add i64 %c, %product
  ret i64 %r
}

; CHECK-LABEL: two_uses:
; CHECK-NEXT:  mul
; CHECK-NOT:   madd
; CHECK:       ret
define i64 @two_uses(i64 %a, i64 %b, i64 %c, ptr %p) nounwind {
  %product = mul i64 %a, %b
  store i64 %product, ptr %p
  %r = add i64 %c, %product
  ret i64 %r
}

; CHECK-LABEL: not_into_a_loop:
; CHECK:       mul
; CHECK-NOT:   madd
; CHECK:       ret
define void @not_into_a_loop(i64 %a, i64 %b, ptr %p) nounwind {
entry:
  %product = mul i64 %a, %b
  br label %loop
loop:
  %old = load volatile i64, ptr %p
  %new = add i64 %old, %product
  store volatile i64 %new, ptr %p
  %more = icmp ne i64 %old, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: read:
; CHECK-NEXT:  ldrsw x0, [x0]
; CHECK-NEXT:  ret
define i64 @read(ptr %p) nounwind {
  %v = load i32, ptr %p
  %r = sext i32 %v to i64
  ret i64 %r
}

; CHECK-LABEL: read_before_write:
; CHECK-NEXT:  ldr
; CHECK-NEXT:  str wzr, [x1]
define i64 @read_before_write(ptr %p, ptr %q) nounwind {
  %v = load i32, ptr %p
  store i32 0, ptr %q
  %r = sext i32 %v to i64
  ret i64 %r
}

; CHECK-LABEL: word_is_extended:
; CHECK-NEXT:  eor w0, w0, w1
; CHECK-NEXT:  ret
define i64 @word_is_extended(i32 %a, i32 %b) nounwind {
  %v = xor i32 %a, %b
  %r = zext i32 %v to i64
  ret i64 %r
}

; CHECK-LABEL: argument_is_not:
; CHECK-NEXT:  mov w0, w0
; CHECK-NEXT:  ret
define i64 @argument_is_not(i32 %a) nounwind {
  %r = zext i32 %a to i64
  ret i64 %r
}

; The call overwrites the flags, so the comparison is made after it.
; CHECK-LABEL: flags_across_call:
; CHECK:       bl callee
; CHECK-NEXT:  cmp
; CHECK-NEXT:  csel
declare void @callee()
define i64 @flags_across_call(i64 %a, i64 %b, i64 %c) nounwind {
  %less = icmp slt i64 %a, %b
  call void @callee()
  %r = select i1 %less, i64 %a, i64 %c
  ret i64 %r
}

; The product folds the splat, which the return still needs in a register.
; CHECK-LABEL: folded_and_needed:
; CHECK-DAG:   dup v{{[0-9]+}}.4s, v1.s[2]
; CHECK-DAG:   fmul v{{[0-9]+}}.4s, v0.4s, v1.s[2]
define <4 x float> @folded_and_needed(<4 x float> %a, <4 x float> %b, ptr %p) nounwind {
  %splat = shufflevector <4 x float> %b, <4 x float> poison, <4 x i32> splat (i32 2)
  %r = fmul <4 x float> %a, %splat
  store <4 x float> %r, ptr %p
  ret <4 x float> %splat
}
