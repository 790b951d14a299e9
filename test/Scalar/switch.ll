; The ways to lower a switch.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: range:
; CHECK-NEXT:  sub [[I:w[0-9]+]], w0, #5
; CHECK-NEXT:  cmp [[I]], #2
; CHECK-NOT:   cmp
; CHECK:       ret
define i32 @range(i32 %x) nounwind {
  switch i32 %x, label %other [
    i32 5, label %to0 i32 6, label %to0 i32 7, label %to0
  ]
to0:
  ret i32 10
other:
  ret i32 0
}

; CHECK-LABEL: bit_test:
; CHECK-NEXT:  cmp w0, #32
; CHECK:       lsr {{x[0-9]+}}, {{x[0-9]+}}, x0
; CHECK:       tb{{n?}}z {{w[0-9]+}}, #0,
define i32 @bit_test(i32 %x) nounwind {
  switch i32 %x, label %other [
    i32 9, label %to0 i32 13, label %to0 i32 32, label %to0
  ]
to0:
  ret i32 10
other:
  ret i32 0
}

; CHECK-LABEL: too_wide_for_bits:
; CHECK-NOT:   lsr
; CHECK:       cmp w0, #80
define i32 @too_wide_for_bits(i32 %x) nounwind {
  switch i32 %x, label %other [
    i32 9, label %to0 i32 13, label %to0 i32 80, label %to0
  ]
to0:
  ret i32 10
other:
  ret i32 0
}

; CHECK-LABEL: table:
; CHECK-NEXT:  sub [[I:w[0-9]+]], w0, #20
; CHECK-NEXT:  cmp [[I]], #8
; CHECK:       br x
define i32 @table(i32 %x) nounwind {
  switch i32 %x, label %other [
    i32 20, label %to0 i32 21, label %to1 i32 22, label %to2
    i32 23, label %to3 i32 24, label %to0 i32 25, label %to1
    i32 26, label %to2 i32 27, label %to3 i32 28, label %to0
  ]
to0:
  ret i32 10
to1:
  ret i32 11
to2:
  ret i32 12
to3:
  ret i32 13
other:
  ret i32 0
}

; CHECK-LABEL: covered:
; CHECK-NOT:   cmp
; CHECK:       br x
define i32 @covered(i32 %x) nounwind {
  switch i32 %x, label %other [
    i32 20, label %to0 i32 21, label %to1 i32 22, label %to2
    i32 23, label %to3 i32 24, label %to0 i32 25, label %to1
    i32 26, label %to2 i32 27, label %to3 i32 28, label %to0
  ]
to0:
  ret i32 10
to1:
  ret i32 11
to2:
  ret i32 12
to3:
  ret i32 13
other:
  unreachable
}

; CHECK-LABEL: sparse:
; CHECK-NEXT:  cmp w0, #400
; CHECK-NOT:   br x
define i32 @sparse(i32 %x) nounwind {
  switch i32 %x, label %other [
    i32 0, label %to0 i32 100, label %to1 i32 200, label %to2
    i32 300, label %to3 i32 400, label %to0 i32 500, label %to1
    i32 600, label %to2 i32 700, label %to3 i32 800, label %to0
  ]
to0:
  ret i32 10
to1:
  ret i32 11
to2:
  ret i32 12
to3:
  ret i32 13
other:
  ret i32 0
}

; CHECK-LABEL: forbidden:
; CHECK-NOT:   br x
define i32 @forbidden(i32 %x) nounwind "no-jump-tables"="true" {
  switch i32 %x, label %other [
    i32 20, label %to0 i32 21, label %to1 i32 22, label %to2
    i32 23, label %to3 i32 24, label %to0 i32 25, label %to1
    i32 26, label %to2 i32 27, label %to3 i32 28, label %to0
  ]
to0:
  ret i32 10
to1:
  ret i32 11
to2:
  ret i32 12
to3:
  ret i32 13
other:
  ret i32 0
}

; The high half of %wide is no part of the index.
; CHECK-LABEL: truncated:
; CHECK:       ldrsb {{.*}}, w0, uxtw]
define i32 @truncated(i64 %wide) nounwind {
  %x = trunc i64 %wide to i32
  switch i32 %x, label %other [
    i32 0, label %to0 i32 1, label %to1 i32 2, label %to2
    i32 3, label %to3 i32 4, label %to0 i32 5, label %to1
    i32 6, label %to2 i32 7, label %to3
  ]
to0:
  ret i32 10
to1:
  ret i32 11
to2:
  ret i32 12
to3:
  ret i32 13
other:
  ret i32 0
}
