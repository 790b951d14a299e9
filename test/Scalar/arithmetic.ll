; Scalar sums, products and quotients.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: add_immediate:
; CHECK-NEXT:  add w0, w0, #4095
; CHECK-NEXT:  ret
define i32 @add_immediate(i32 %a) nounwind {
  %r = add i32 %a, 4095
  ret i32 %r
}

; CHECK-LABEL: add_negative:
; CHECK-NEXT:  sub x0, x0, #7
; CHECK-NEXT:  ret
define i64 @add_negative(i64 %a) nounwind {
  %r = add i64 %a, -7
  ret i64 %r
}

; CHECK-LABEL: add_high_immediate:
; CHECK-NEXT:  add x0, x0, #2, lsl #12
; CHECK-NEXT:  ret
define i64 @add_high_immediate(i64 %a) nounwind {
  %r = add i64 %a, 8192
  ret i64 %r
}

; CHECK-LABEL: add_24_bits:
; CHECK-NEXT:  add x{{[0-9]+}}, x0, #291, lsl #12
; CHECK-NEXT:  add x0, x{{[0-9]+}}, #1110
; CHECK-NEXT:  ret
define i64 @add_24_bits(i64 %a) nounwind {
  %r = add i64 %a, 1193046
  ret i64 %r
}

; Too wide for two adds.
; CHECK-LABEL: add_25_bits:
; CHECK-NEXT:  mov w{{[0-9]+}}, #17767
; CHECK-NEXT:  movk w{{[0-9]+}}, #291, lsl #16
; CHECK-NEXT:  add x0, x0, x{{[0-9]+}}
; CHECK-NEXT:  ret
define i64 @add_25_bits(i64 %a) nounwind {
  %r = add i64 %a, 19088743
  ret i64 %r
}

; CHECK-LABEL: add_shifted:
; CHECK-NEXT:  add x0, x0, x1, lsr #9
; CHECK-NEXT:  ret
define i64 @add_shifted(i64 %a, i64 %b) nounwind {
  %s = lshr i64 %b, 9
  %r = add i64 %s, %a
  ret i64 %r
}

; CHECK-LABEL: sub_extended:
; CHECK-NEXT:  sub x0, x0, w1, sxth #4
; CHECK-NEXT:  ret
define i64 @sub_extended(i64 %a, i16 %b) nounwind {
  %e = sext i16 %b to i64
  %s = shl i64 %e, 4
  %r = sub i64 %a, %s
  ret i64 %r
}

; An extension can be shifted by 4 at most.
; CHECK-LABEL: sub_extended_too_far:
; CHECK-NEXT:  sxth x{{[0-9]+}}, w1
; CHECK-NEXT:  sub x0, x0, x{{[0-9]+}}, lsl #5
; CHECK-NEXT:  ret
define i64 @sub_extended_too_far(i64 %a, i16 %b) nounwind {
  %e = sext i16 %b to i64
  %s = shl i64 %e, 5
  %r = sub i64 %a, %s
  ret i64 %r
}

; CHECK-LABEL: multiply_add:
; CHECK-NEXT:  madd w0, w0, w1, w2
; CHECK-NEXT:  ret
define i32 @multiply_add(i32 %a, i32 %b, i32 %c) nounwind {
  %m = mul i32 %a, %b
  %r = add i32 %c, %m
  ret i32 %r
}

; CHECK-LABEL: multiply_subtract:
; CHECK-NEXT:  msub x0, x0, x1, x2
; CHECK-NEXT:  ret
define i64 @multiply_subtract(i64 %a, i64 %b, i64 %c) nounwind {
  %m = mul i64 %a, %b
  %r = sub i64 %c, %m
  ret i64 %r
}

; CHECK-LABEL: long_product:
; CHECK-NEXT:  smaddl x0, w0, w1, x2
; CHECK-NEXT:  ret
define i64 @long_product(i32 %a, i32 %b, i64 %c) nounwind {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %m = mul i64 %x, %y
  %r = add i64 %m, %c
  ret i64 %r
}

; CHECK-LABEL: long_product_of_mixed_signs:
; CHECK-NEXT:  sxtw x{{[0-9]+}}, w0
; CHECK-NEXT:  mov w{{[0-9]+}}, w1
; CHECK-NEXT:  mul x0, x{{[0-9]+}}, x{{[0-9]+}}
; CHECK-NEXT:  ret
define i64 @long_product_of_mixed_signs(i32 %a, i32 %b) nounwind {
  %x = sext i32 %a to i64
  %y = zext i32 %b to i64
  %r = mul i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: times_9:
; CHECK-NEXT:  add w0, w0, w0, lsl #3
; CHECK-NEXT:  ret
define i32 @times_9(i32 %a) nounwind {
  %r = mul i32 %a, 9
  ret i32 %r
}

; CHECK-LABEL: times_7:
; CHECK-NEXT:  lsl w{{[0-9]+}}, w0, #3
; CHECK-NEXT:  sub w0, w{{[0-9]+}}, w0
; CHECK-NEXT:  ret
define i32 @times_7(i32 %a) nounwind {
  %r = mul i32 %a, 7
  ret i32 %r
}

; CHECK-LABEL: times_minus_3:
; CHECK-NEXT:  sub w0, w0, w0, lsl #2
; CHECK-NEXT:  ret
define i32 @times_minus_3(i32 %a) nounwind {
  %r = mul i32 %a, -3
  ret i32 %r
}

; CHECK-LABEL: times_40:
; CHECK-NEXT:  add x{{[0-9]+}}, x0, x0, lsl #2
; CHECK-NEXT:  lsl x0, x{{[0-9]+}}, #3
; CHECK-NEXT:  ret
define i64 @times_40(i64 %a) nounwind {
  %r = mul i64 %a, 40
  ret i64 %r
}

; CHECK-LABEL: times_11:
; CHECK-NEXT:  mov w{{[0-9]+}}, #11
; CHECK-NEXT:  mul x0, x0, x{{[0-9]+}}
; CHECK-NEXT:  ret
define i64 @times_11(i64 %a) nounwind {
  %r = mul i64 %a, 11
  ret i64 %r
}

; CHECK-LABEL: remainder:
; CHECK-NEXT:  sdiv w{{[0-9]+}}, w0, w1
; CHECK-NEXT:  msub w0, w{{[0-9]+}}, w1, w0
; CHECK-NEXT:  ret
define i32 @remainder(i32 %a, i32 %b) nounwind {
  %r = srem i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: unsigned_by_10:
; CHECK-NEXT:  mov w{{[0-9]+}}, #52429
; CHECK-NEXT:  movk w{{[0-9]+}}, #52428, lsl #16
; CHECK-NEXT:  umull x{{[0-9]+}}, w0, w{{[0-9]+}}
; CHECK-NEXT:  lsr x0, x{{[0-9]+}}, #35
; CHECK-NEXT:  ret
define i32 @unsigned_by_10(i32 %a) nounwind {
  %r = udiv i32 %a, 10
  ret i32 %r
}

; CHECK-LABEL: unsigned_by_7:
; CHECK-NEXT:  mov x{{[0-9]+}}, #9363
; CHECK-NEXT:  movk x{{[0-9]+}}, #37449, lsl #16
; CHECK-NEXT:  movk x{{[0-9]+}}, #18724, lsl #32
; CHECK-NEXT:  movk x{{[0-9]+}}, #9362, lsl #48
; CHECK-NEXT:  umulh x{{[0-9]+}}, x0, x{{[0-9]+}}
; CHECK-NEXT:  sub x{{[0-9]+}}, x0, x{{[0-9]+}}
; CHECK-NEXT:  add x{{[0-9]+}}, x{{[0-9]+}}, x{{[0-9]+}}, lsr #1
; CHECK-NEXT:  lsr x0, x{{[0-9]+}}, #2
; CHECK-NEXT:  ret
define i64 @unsigned_by_7(i64 %a) nounwind {
  %r = udiv i64 %a, 7
  ret i64 %r
}

; CHECK-LABEL: signed_by_3:
; CHECK-NEXT:  mov w{{[0-9]+}}, #21846
; CHECK-NEXT:  movk w{{[0-9]+}}, #21845, lsl #16
; CHECK-NEXT:  smull x{{[0-9]+}}, w0, w{{[0-9]+}}
; CHECK-NEXT:  asr x{{[0-9]+}}, x{{[0-9]+}}, #32
; CHECK-NEXT:  add w0, w{{[0-9]+}}, w{{[0-9]+}}, lsr #31
; CHECK-NEXT:  ret
define i32 @signed_by_3(i32 %a) nounwind {
  %r = sdiv i32 %a, 3
  ret i32 %r
}

; CHECK-LABEL: signed_by_8:
; CHECK-NEXT:  add x{{[0-9]+}}, x0, #7
; CHECK-NEXT:  cmp x0, #0
; CHECK-NEXT:  csel x{{[0-9]+}}, x{{[0-9]+}}, x0, lt
; CHECK-NEXT:  asr x0, x{{[0-9]+}}, #3
; CHECK-NEXT:  ret
define i64 @signed_by_8(i64 %a) nounwind {
  %r = sdiv i64 %a, 8
  ret i64 %r
}

; CHECK-LABEL: exactly_by_24:
; CHECK-NEXT:  asr x{{[0-9]+}}, x0, #3
; CHECK-NEXT:  mov x{{[0-9]+}}, #-6148914691236517206
; CHECK-NEXT:  movk x{{[0-9]+}}, #43691
; CHECK-NEXT:  mul x0, x{{[0-9]+}}, x{{[0-9]+}}
; CHECK-NEXT:  ret
define i64 @exactly_by_24(i64 %a) nounwind {
  %r = sdiv exact i64 %a, 24
  ret i64 %r
}

; CHECK-LABEL: by_10_for_size:
; CHECK-NEXT:  mov w{{[0-9]+}}, #10
; CHECK-NEXT:  udiv w0, w0, w{{[0-9]+}}
; CHECK-NEXT:  ret
define i32 @by_10_for_size(i32 %a) nounwind minsize {
  %r = udiv i32 %a, 10
  ret i32 %r
}

; CHECK-LABEL: add_128:
; CHECK-NEXT:  adds x0, x0, x2
; CHECK-NEXT:  adc x1, x1, x3
; CHECK-NEXT:  ret
define i128 @add_128(i128 %a, i128 %b) nounwind {
  %r = add i128 %a, %b
  ret i128 %r
}

; CHECK-LABEL: high_product:
; CHECK-NEXT:  smulh x0, x0, x1
; CHECK-NEXT:  ret
define i64 @high_product(i64 %a, i64 %b) nounwind {
  %x = sext i64 %a to i128
  %y = sext i64 %b to i128
  %m = mul i128 %x, %y
  %h = lshr i128 %m, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

; CHECK-LABEL: divide_128:
; CHECK:       bl __udivti3
define i128 @divide_128(i128 %a, i128 %b) nounwind {
  %r = udiv i128 %a, %b
  ret i128 %r
}

; CHECK-LABEL: divide_128_by_16:
; CHECK-NEXT:  extr x0, x1, x0, #4
; CHECK-NEXT:  lsr x1, x1, #4
; CHECK-NEXT:  ret
define i128 @divide_128_by_16(i128 %a) nounwind {
  %r = udiv i128 %a, 16
  ret i128 %r
}

; CHECK-LABEL: remainder_128_by_16:
; CHECK-NEXT:  and x0, x0, #0xf
; CHECK-NEXT:  mov w1, #0
; CHECK-NEXT:  ret
define i128 @remainder_128_by_16(i128 %a) nounwind {
  %r = urem i128 %a, 16
  ret i128 %r
}
