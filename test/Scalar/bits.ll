; Scalar logic, shifts and bitfields.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: and_pattern:
; CHECK-NEXT:  and w0, w0, #0xff00ff
; CHECK-NEXT:  ret
define i32 @and_pattern(i32 %a) nounwind {
  %r = and i32 %a, 16711935
  ret i32 %r
}

; CHECK-LABEL: and_no_pattern:
; CHECK-NEXT:  mov w{{[0-9]+}}, #5
; CHECK-NEXT:  and w0, w0, w{{[0-9]+}}
; CHECK-NEXT:  ret
define i32 @and_no_pattern(i32 %a) nounwind {
  %r = and i32 %a, 5
  ret i32 %r
}

; CHECK-LABEL: clear_shifted:
; CHECK-NEXT:  bic x0, x0, x1, lsl #7
; CHECK-NEXT:  ret
define i64 @clear_shifted(i64 %a, i64 %b) nounwind {
  %s = shl i64 %b, 7
  %n = xor i64 %s, -1
  %r = and i64 %a, %n
  ret i64 %r
}

; CHECK-LABEL: masked_amount:
; CHECK-NEXT:  lsl x0, x0, x1
; CHECK-NEXT:  ret
define i64 @masked_amount(i64 %a, i64 %b) nounwind {
  %m = and i64 %b, 63
  %r = shl i64 %a, %m
  ret i64 %r
}

; CHECK-LABEL: amount_masked_too_much:
; CHECK-NEXT:  and x{{[0-9]+}}, x1, #0x1f
; CHECK-NEXT:  lsl x0, x0, x{{[0-9]+}}
; CHECK-NEXT:  ret
define i64 @amount_masked_too_much(i64 %a, i64 %b) nounwind {
  %m = and i64 %b, 31
  %r = shl i64 %a, %m
  ret i64 %r
}

; CHECK-LABEL: extract_field:
; CHECK-NEXT:  ubfx w0, w0, #3, #5
; CHECK-NEXT:  ret
define i32 @extract_field(i32 %a) nounwind {
  %s = lshr i32 %a, 3
  %r = and i32 %s, 31
  ret i32 %r
}

; CHECK-LABEL: extract_no_field:
; CHECK-NEXT:  lsr w{{[0-9]+}}, w0, #3
; CHECK-NEXT:  and w0, w{{[0-9]+}}, #0x1e
; CHECK-NEXT:  ret
define i32 @extract_no_field(i32 %a) nounwind {
  %s = lshr i32 %a, 3
  %r = and i32 %s, 30
  ret i32 %r
}

; CHECK-LABEL: extract_from_long:
; CHECK-NEXT:  ubfx x0, x0, #40, #8
; CHECK-NEXT:  ret
define i32 @extract_from_long(i64 %a) nounwind {
  %s = lshr i64 %a, 40
  %t = trunc i64 %s to i32
  %r = and i32 %t, 255
  ret i32 %r
}

; CHECK-LABEL: extract_signed:
; CHECK-NEXT:  sbfx w0, w0, #16, #12
; CHECK-NEXT:  ret
define i32 @extract_signed(i32 %a) nounwind {
  %s = shl i32 %a, 4
  %r = ashr i32 %s, 20
  ret i32 %r
}

; CHECK-LABEL: narrow_shift:
; CHECK-NEXT:  sbfx w0, w0, #3, #5
; CHECK-NEXT:  ret
define i8 @narrow_shift(i8 %a) nounwind {
  %r = ashr i8 %a, 3
  ret i8 %r
}

; CHECK-LABEL: place_signed:
; CHECK-NEXT:  sbfiz x0, x0, #5, #32
; CHECK-NEXT:  ret
define i64 @place_signed(i32 %a) nounwind {
  %e = sext i32 %a to i64
  %r = shl i64 %e, 5
  ret i64 %r
}

; CHECK-LABEL: insert_field:
; CHECK-NEXT:  bfi w0, w1, #8, #4
; CHECK-NEXT:  ret
define i32 @insert_field(i32 %a, i32 %b) nounwind {
  %k = and i32 %a, -3841
  %s = shl i32 %b, 8
  %f = and i32 %s, 3840
  %r = or i32 %k, %f
  ret i32 %r
}

; CHECK-LABEL: insert_into_larger_hole:
; CHECK-NEXT:  and w0, w0, #0xffffe0ff
; CHECK-NEXT:  bfi w0, w1, #8, #4
; CHECK-NEXT:  ret
define i32 @insert_into_larger_hole(i32 %a, i32 %b) nounwind {
  %k = and i32 %a, -7937
  %s = shl i32 %b, 8
  %f = and i32 %s, 3840
  %r = or i32 %k, %f
  ret i32 %r
}

; CHECK-LABEL: insert_beside_hole:
; CHECK-NEXT:  and w{{[0-9]+}}, w0, #0xffffe1ff
; CHECK-NEXT:  ubfiz w{{[0-9]+}}, w1, #8, #4
; CHECK-NEXT:  orr w0, w{{[0-9]+}}, w{{[0-9]+}}
; CHECK-NEXT:  ret
define i32 @insert_beside_hole(i32 %a, i32 %b) nounwind {
  %k = and i32 %a, -7681
  %s = shl i32 %b, 8
  %f = and i32 %s, 3840
  %r = or i32 %k, %f
  ret i32 %r
}

; CHECK-LABEL: join_words:
; CHECK-NEXT:  mov w{{[0-9]+}}, w0
; CHECK-NEXT:  orr x0, x{{[0-9]+}}, x1, lsl #32
; CHECK-NEXT:  ret
define i64 @join_words(i32 %a, i32 %b) nounwind {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %s = shl i64 %y, 32
  %r = or i64 %s, %x
  ret i64 %r
}

; CHECK-LABEL: join_shifts:
; CHECK-NEXT:  extr x0, x0, x1, #40
; CHECK-NEXT:  ret
define i64 @join_shifts(i64 %a, i64 %b) nounwind {
  %x = shl i64 %a, 24
  %y = lshr i64 %b, 40
  %r = or i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: shifts_with_gap:
; CHECK-NEXT:  lsr x{{[0-9]+}}, x1, #41
; CHECK-NEXT:  orr x0, x{{[0-9]+}}, x0, lsl #24
; CHECK-NEXT:  ret
define i64 @shifts_with_gap(i64 %a, i64 %b) nounwind {
  %x = shl i64 %a, 24
  %y = lshr i64 %b, 41
  %r = or i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: extend_sum:
; CHECK-NEXT:  add w0, w0, w1
; CHECK-NEXT:  ret
define i64 @extend_sum(i32 %a, i32 %b) nounwind {
  %s = add i32 %a, %b
  %r = zext i32 %s to i64
  ret i64 %r
}

; The high half of an argument's register may hold anything.
; CHECK-LABEL: extend_argument:
; CHECK-NEXT:  mov w0, w0
; CHECK-NEXT:  ret
define i64 @extend_argument(i32 %a) nounwind {
  %r = zext i32 %a to i64
  ret i64 %r
}

; CHECK-LABEL: shift_128:
; CHECK-NEXT:  lsl x{{[0-9]+}}, x0, #5
; CHECK-NEXT:  extr x1, x1, x0, #59
; CHECK-NEXT:  mov x0, x{{[0-9]+}}
; CHECK-NEXT:  ret
define i128 @shift_128(i128 %a) nounwind {
  %r = shl i128 %a, 5
  ret i128 %r
}

; CHECK-LABEL: swap_halfword:
; CHECK-NEXT:  rev16 w0, w0
; CHECK-NEXT:  ret
define i16 @swap_halfword(i16 %a) nounwind {
  %r = call i16 @llvm.bswap.i16(i16 %a)
  ret i16 %r
}
