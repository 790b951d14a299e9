; The loop's variables fill every register that survives its call, and some are
; read only after it. A constant of the loop then takes the register of one,
; which must arrive in its stack slot instead.

; RUN: riffle-llc -filetype=obj %s -o %t.o
; RUN: %link %t.o -o %t
; RUN: %qemu %t | FileCheck %s

; CHECK: 1 2 3 4 5 6 7 8 3.75

target triple = "aarch64-linux-gnu"

@format = constant [28 x i8] c"%g %g %g %g %g %g %g %g %g\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @getpid()

define i32 @main() {
entry:
  br label %loop

loop:
  %first = phi i1 [true, %entry], [false, %loop]
  %a = phi double [0.0, %entry], [1.0, %loop]
  %b = phi double [0.0, %entry], [2.0, %loop]
  %c = phi double [0.0, %entry], [3.0, %loop]
  %d = phi double [0.0, %entry], [4.0, %loop]
  %e = phi double [0.0, %entry], [5.0, %loop]
  %f = phi double [0.0, %entry], [6.0, %loop]
  %g = phi double [0.0, %entry], [7.0, %loop]
  %h = phi double [0.0, %entry], [8.0, %loop]
  call i32 @getpid()
  %product = fmul double %a, 3.75
  br i1 %first, label %loop, label %done

done:
  call i32 (ptr, ...) @printf(ptr @format, double %a, double %b, double %c,
      double %d, double %e, double %f, double %g, double %h, double %product)
  ret i32 0
}
