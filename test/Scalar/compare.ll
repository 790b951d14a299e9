; Scalar comparisons and selects.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: less:
; CHECK-NEXT:  cmn w0, #5
; CHECK-NEXT:  cset w0, lt
; CHECK-NEXT:  ret
define i1 @less(i32 %a) nounwind {
  %r = icmp slt i32 %a, -5
  ret i1 %r
}

; CHECK-LABEL: shifted_first:
; CHECK-NEXT:  cmp x1, x0, lsr #3
; CHECK-NEXT:  cset w0, hi
; CHECK-NEXT:  ret
define i1 @shifted_first(i64 %a, i64 %b) nounwind {
  %s = lshr i64 %a, 3
  %r = icmp ult i64 %s, %b
  ret i1 %r
}

; CHECK-LABEL: test_bits:
; CHECK-NEXT:  tst w0, #0xf0
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @test_bits(i32 %a) nounwind {
  %m = and i32 %a, 240
  %r = icmp eq i32 %m, 0
  ret i1 %r
}

; tst would clear the carry.
; CHECK-LABEL: test_bits_for_carry:
; CHECK-NEXT:  and w{{[0-9]+}}, w0, #0xf0
; CHECK-NEXT:  cmp w{{[0-9]+}}, #0
; CHECK-NEXT:  csel w0, w{{[0-9]+}}, wzr, lo
; CHECK-NEXT:  ret
define i32 @test_bits_for_carry(i32 %a) nounwind {
  %m = and i32 %a, 240
  %r = call i32 @llvm.umin.i32(i32 %m, i32 0)
  ret i32 %r
}

; CHECK-LABEL: both:
; CHECK-NEXT:  cmp w0, #100
; CHECK-NEXT:  ccmp w1, #7, #4, gt
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @both(i32 %a, i32 %b) nounwind {
  %x = icmp sgt i32 %a, 100
  %y = icmp ne i32 %b, 7
  %r = and i1 %x, %y
  ret i1 %r
}

; CHECK-LABEL: select_increment:
; CHECK-NEXT:  cmp w0, #3
; CHECK-NEXT:  csinc w0, w0, w1, ne
; CHECK-NEXT:  ret
define i32 @select_increment(i32 %a, i32 %b) nounwind {
  %c = icmp eq i32 %a, 3
  %i = add i32 %b, 1
  %r = select i1 %c, i32 %i, i32 %a
  ret i32 %r
}

; CHECK-LABEL: select_invert:
; CHECK-NEXT:  cmp x0, x1
; CHECK-NEXT:  csinv x0, x0, x1, lo
; CHECK-NEXT:  ret
define i64 @select_invert(i64 %a, i64 %b) nounwind {
  %c = icmp ult i64 %a, %b
  %i = xor i64 %b, -1
  %r = select i1 %c, i64 %a, i64 %i
  ret i64 %r
}

; CHECK-LABEL: select_negate:
; CHECK-NEXT:  cmp x0, x1
; CHECK-NEXT:  csneg x0, x0, x1, lo
; CHECK-NEXT:  ret
define i64 @select_negate(i64 %a, i64 %b) nounwind {
  %c = icmp ult i64 %a, %b
  %i = sub i64 0, %b
  %r = select i1 %c, i64 %a, i64 %i
  ret i64 %r
}

; CHECK-LABEL: select_neighbours:
; CHECK-NEXT:  cmp w0, #3
; CHECK-NEXT:  mov w{{[0-9]+}}, #8
; CHECK-NEXT:  cinc w0, w{{[0-9]+}}, ne
; CHECK-NEXT:  ret
define i32 @select_neighbours(i32 %a) nounwind {
  %c = icmp eq i32 %a, 3
  %r = select i1 %c, i32 8, i32 9
  ret i32 %r
}

; CHECK-LABEL: select_unrelated:
; CHECK-NEXT:  cmp w0, #3
; CHECK-NEXT:  mov w{{[0-9]+}}, #8
; CHECK-NEXT:  mov w{{[0-9]+}}, #10
; CHECK-NEXT:  csel w0, w{{[0-9]+}}, w{{[0-9]+}}, eq
; CHECK-NEXT:  ret
define i32 @select_unrelated(i32 %a) nounwind {
  %c = icmp eq i32 %a, 3
  %r = select i1 %c, i32 8, i32 10
  ret i32 %r
}

; CHECK-LABEL: mask_of_compare:
; CHECK-NEXT:  cmp x0, x1
; CHECK-NEXT:  csetm x0, eq
; CHECK-NEXT:  ret
define i64 @mask_of_compare(i64 %a, i64 %b) nounwind {
  %c = icmp eq i64 %a, %b
  %r = sext i1 %c to i64
  ret i64 %r
}

; CHECK-LABEL: count_if:
; CHECK-NEXT:  cmp w1, #4
; CHECK-NEXT:  cinc x0, x0, ne
; CHECK-NEXT:  ret
define i64 @count_if(i64 %a, i32 %b) nounwind {
  %c = icmp ne i32 %b, 4
  %z = zext i1 %c to i64
  %r = add i64 %a, %z
  ret i64 %r
}

; CHECK-LABEL: three_way:
; CHECK-NEXT:  cmp x0, x1
; CHECK-NEXT:  cset w{{[0-9]+}}, gt
; CHECK-NEXT:  csinv w0, w{{[0-9]+}}, wzr, ge
; CHECK-NEXT:  ret
define i32 @three_way(i64 %a, i64 %b) nounwind {
  %r = call i32 @llvm.scmp.i32.i64(i64 %a, i64 %b)
  ret i32 %r
}

; CHECK-LABEL: equal_to_negated:
; CHECK-NEXT:  cmn w0, w1
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @equal_to_negated(i32 %a, i32 %b) nounwind {
  %n = sub i32 0, %b
  %r = icmp eq i32 %a, %n
  ret i1 %r
}

; CHECK-LABEL: less_than_negated:
; CHECK-NEXT:  neg w{{[0-9]+}}, w1
; CHECK-NEXT:  cmp w0, w{{[0-9]+}}
; CHECK-NEXT:  cset w0, lt
; CHECK-NEXT:  ret
define i1 @less_than_negated(i32 %a, i32 %b) nounwind {
  %n = sub i32 0, %b
  %r = icmp slt i32 %a, %n
  ret i1 %r
}

; CHECK-LABEL: multiple_of_6:
; CHECK-NEXT:  mov w{{[0-9]+}}, #43691
; CHECK-NEXT:  movk w{{[0-9]+}}, #43690, lsl #16
; CHECK-NEXT:  mul w{{[0-9]+}}, w0, w{{[0-9]+}}
; CHECK-NEXT:  ror w{{[0-9]+}}, w{{[0-9]+}}, #1
; CHECK-NEXT:  mov w{{[0-9]+}}, #43690
; CHECK-NEXT:  movk w{{[0-9]+}}, #10922, lsl #16
; CHECK-NEXT:  cmp w{{[0-9]+}}, w{{[0-9]+}}
; CHECK-NEXT:  cset w0, ls
; CHECK-NEXT:  ret
define i1 @multiple_of_6(i32 %a) nounwind {
  %m = urem i32 %a, 6
  %r = icmp eq i32 %m, 0
  ret i1 %r
}

; CHECK-LABEL: remainder_is_1:
; CHECK-NEXT:  mov w{{[0-9]+}}, #52429
; CHECK-NEXT:  movk w{{[0-9]+}}, #52428, lsl #16
; CHECK-NEXT:  umull x{{[0-9]+}}, w0, w{{[0-9]+}}
; CHECK-NEXT:  lsr x{{[0-9]+}}, x{{[0-9]+}}, #34
; CHECK-NEXT:  mov w{{[0-9]+}}, #5
; CHECK-NEXT:  msub w{{[0-9]+}}, w{{[0-9]+}}, w{{[0-9]+}}, w0
; CHECK-NEXT:  cmp w{{[0-9]+}}, #1
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @remainder_is_1(i32 %a) nounwind {
  %m = urem i32 %a, 5
  %r = icmp eq i32 %m, 1
  ret i1 %r
}

; CHECK-LABEL: one_bit:
; CHECK-NEXT:  sub x{{[0-9]+}}, x0, #1
; CHECK-NEXT:  eor x{{[0-9]+}}, x0, x{{[0-9]+}}
; CHECK-NEXT:  cmp x{{[0-9]+}}, x{{[0-9]+}}
; CHECK-NEXT:  cset w0, hi
; CHECK-NEXT:  ret
define i1 @one_bit(i64 %a) nounwind {
  %n = call i64 @llvm.ctpop.i64(i64 %a)
  %r = icmp eq i64 %n, 1
  ret i1 %r
}

; CHECK-LABEL: two_bits:
; CHECK-NEXT:  fmov d{{[0-9]+}}, x0
; CHECK-NEXT:  cnt v{{[0-9]+}}.8b, v{{[0-9]+}}.8b
; CHECK-NEXT:  addv b24, v{{[0-9]+}}.8b
; CHECK-NEXT:  fmov x{{[0-9]+}}, d{{[0-9]+}}
; CHECK-NEXT:  cmp x{{[0-9]+}}, #2
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @two_bits(i64 %a) nounwind {
  %n = call i64 @llvm.ctpop.i64(i64 %a)
  %r = icmp eq i64 %n, 2
  ret i1 %r
}

; CHECK-LABEL: less_128:
; CHECK-NEXT:  cmp x0, x2
; CHECK-NEXT:  sbcs xzr, x1, x3
; CHECK-NEXT:  cset w0, lt
; CHECK-NEXT:  ret
define i1 @less_128(i128 %a, i128 %b) nounwind {
  %r = icmp slt i128 %a, %b
  ret i1 %r
}

; CHECK-LABEL: equal_128:
; CHECK-NEXT:  cmp x0, x2
; CHECK-NEXT:  ccmp x1, x3, #0, eq
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @equal_128(i128 %a, i128 %b) nounwind {
  %r = icmp eq i128 %a, %b
  ret i1 %r
}

; CHECK-LABEL: negative_128:
; CHECK-NEXT:  lsr x0, x1, #63
; CHECK-NEXT:  ret
define i1 @negative_128(i128 %a) nounwind {
  %r = icmp slt i128 %a, 0
  ret i1 %r
}

; CHECK-LABEL: {{^}}product_overflows:
; CHECK-NEXT:  mul x{{[0-9]+}}, x0, x1
; CHECK-NEXT:  smulh x{{[0-9]+}}, x0, x1
; CHECK-NEXT:  cmp x{{[0-9]+}}, x{{[0-9]+}}, asr #63
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @product_overflows(i64 %a, i64 %b) nounwind {
  %p = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %r = extractvalue {i64, i1} %p, 1
  ret i1 %r
}

; CHECK-LABEL: unsigned_product_overflows:
; CHECK-NEXT:  umulh x{{[0-9]+}}, x0, x1
; CHECK-NEXT:  cmp x{{[0-9]+}}, #0
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @unsigned_product_overflows(i64 %a, i64 %b) nounwind {
  %p = call {i64, i1} @llvm.umul.with.overflow.i64(i64 %a, i64 %b)
  %r = extractvalue {i64, i1} %p, 1
  ret i1 %r
}
