// Values that textbook formulas, or MLIR's folders, get wrong. Each line of the
// output is one result, to six digits.
//
// REQUIRES: mlir
// RUN: %cc -c %S/Inputs/show.c -o %t.show.o
// RUN: riffle-mlir -O0 -filetype=obj %s -o %t.o
// RUN: %link %t.show.o %t.o -o %t
// RUN: %qemu %t | FileCheck --match-full-lines %s
// RUN: riffle-mlir -verify-each -mattr=+sve2 -filetype=obj %s -o %t.o
// RUN: %link %t.show.o %t.o -o %t
// RUN: %qemu %t | FileCheck --match-full-lines %s

!z = complex<f32>

func.func private @show(f32, f32)
// Hides a value from constant folding.
func.func private @opaque(f32) -> f32

func.func @hide(%z: !z) -> !z {
  %re = complex.re %z : !z
  %im = complex.im %z : !z
  %x = call @opaque(%re) : (f32) -> f32
  %y = call @opaque(%im) : (f32) -> f32
  %r = complex.create %x, %y : !z
  return %r : !z
}

func.func @print(%z: !z) {
  %re = complex.re %z : !z
  %im = complex.im %z : !z
  call @show(%re, %im) : (f32, f32) -> ()
  return
}

func.func @cases() {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z

  // CHECK: 5e-30 5e-30
  %k1 = complex.constant [3.0e-30 : f32, 4.0e-30 : f32] : !z
  %z1 = call @hide(%k1) : (!z) -> !z
  %a1 = complex.abs %z1 : !z
  %r1 = complex.create %a1, %a1 : !z
  call @print(%r1) : (!z) -> ()

  // CHECK-NEXT: 3.1759e+38 3.17337e+38
  %k2 = complex.constant [89.0 : f32, 0.785 : f32] : !z
  %z2 = call @hide(%k2) : (!z) -> !z
  %r2 = complex.exp %z2 : !z
  call @print(%r2) : (!z) -> ()

  // CHECK-NEXT: 1 0
  %k3 = complex.constant [60.0 : f32, 1.0 : f32] : !z
  %z3 = call @hide(%k3) : (!z) -> !z
  %r3 = complex.tanh %z3 : !z
  call @print(%r3) : (!z) -> ()

  // CHECK-NEXT: 1e-08 0
  %k4 = complex.constant [1.0e-8 : f32, 0.0 : f32] : !z
  %z4 = call @hide(%k4) : (!z) -> !z
  %r4 = complex.tanh %z4 : !z
  call @print(%r4) : (!z) -> ()

  // CHECK-NEXT: 2e-06 0
  %k5 = complex.constant [2.0e-6 : f32, 0.0 : f32] : !z
  %z5 = call @hide(%k5) : (!z) -> !z
  %r5 = complex.log1p %z5 : !z
  call @print(%r5) : (!z) -> ()

  // CHECK-NEXT: -5e-09 0.0001
  %k6 = complex.constant [0.0 : f32, 1.0e-4 : f32] : !z
  %z6 = call @hide(%k6) : (!z) -> !z
  %r6 = complex.expm1 %z6 : !z
  call @print(%r6) : (!z) -> ()

  // CHECK-NEXT: 1 0
  %k7 = complex.constant [3.0e25 : f32, 0.0 : f32] : !z
  %z7 = call @hide(%k7) : (!z) -> !z
  %r7 = complex.pow %z7, %zero : !z
  call @print(%r7) : (!z) -> ()

  // CHECK-NEXT: 2.38419e-08 0.927295
  %k8 = complex.constant [0.6 : f32, 0.8 : f32] : !z
  %z8 = call @hide(%k8) : (!z) -> !z
  %r8 = complex.log %z8 : !z
  call @print(%r8) : (!z) -> ()

  // CHECK-NEXT: 0 2.24481e+38
  %k9 = complex.constant [0.0 : f32, 89.0 : f32] : !z
  %z9 = call @hide(%k9) : (!z) -> !z
  %r9 = complex.sin %z9 : !z
  call @print(%r9) : (!z) -> ()

  // CHECK-NEXT: 0 1e-08
  %k10 = complex.constant [0.0 : f32, 1.0e-8 : f32] : !z
  %z10 = call @hide(%k10) : (!z) -> !z
  %r10 = complex.sin %z10 : !z
  call @print(%r10) : (!z) -> ()

  // CHECK-NEXT: 1e-20 1e-20
  %k11 = complex.constant [1.0e-20 : f32, 1.0e-20 : f32] : !z
  %z11 = call @hide(%k11) : (!z) -> !z
  %r11 = complex.atan2 %z11, %one : !z
  call @print(%r11) : (!z) -> ()

  // log(exp z) is not z.
  // CHECK-NEXT: {{.*e-0[89]}} -1.28319
  %k12 = complex.constant [0.0 : f32, 5.0 : f32] : !z
  %z12 = call @hide(%k12) : (!z) -> !z
  %e12 = complex.exp %z12 : !z
  %r12 = complex.log %e12 : !z
  call @print(%r12) : (!z) -> ()

  // (1 + z) - z is not 1.
  // CHECK-NEXT: 0 0
  %k13 = complex.constant [1.0e10 : f32, 1.0e10 : f32] : !z
  %z13 = call @hide(%k13) : (!z) -> !z
  %s13 = complex.add %one, %z13 : !z
  %r13 = complex.sub %s13, %z13 : !z
  call @print(%r13) : (!z) -> ()

  // CHECK-NEXT: 41 -38
  %k14 = complex.constant [1.0 : f32, 2.0 : f32] : !z
  %z14 = call @hide(%k14) : (!z) -> !z
  %n14 = arith.constant 5 : i32
  %r14 = complex.powi %z14, %n14 : !z, i32
  call @print(%r14) : (!z) -> ()

  // CHECK-NEXT: -0 0.125
  %k15 = complex.constant [0.0 : f32, 2.0 : f32] : !z
  %z15 = call @hide(%k15) : (!z) -> !z
  %n15 = arith.constant -3 : i8
  %r15 = complex.powi %z15, %n15 : !z, i8
  call @print(%r15) : (!z) -> ()

  // CHECK-NEXT: 1 {{-?}}0
  %k16 = complex.constant [0.0 : f32, 1.0 : f32] : !z
  %z16 = call @hide(%k16) : (!z) -> !z
  %n16 = arith.constant -9223372036854775808 : i64
  %r16 = complex.powi %z16, %n16 : !z, i64
  call @print(%r16) : (!z) -> ()

  // CHECK-NEXT: 1 0
  %k17 = complex.constant [0x7FC00000 : f32, 1.0 : f32] : !z
  %z17 = call @hide(%k17) : (!z) -> !z
  %n17 = arith.constant 0 : i32
  %r17 = complex.powi %z17, %n17 : !z, i32
  call @print(%r17) : (!z) -> ()

  // The real part is in the low bits.
  // CHECK-NEXT: 1 1
  %k18 = complex.constant [1.0 : f32, 2.0 : f32] : !z
  %z18 = call @hide(%k18) : (!z) -> !z
  %b18 = complex.bitcast %z18 : !z to i64
  %low18 = arith.trunci %b18 : i64 to i32
  %h18 = complex.bitcast %low18 : i32 to complex<bf16>
  %im18 = complex.im %h18 : complex<bf16>
  %f18 = arith.extf %im18 : bf16 to f32
  %r18 = complex.create %f18, %f18 : !z
  call @print(%r18) : (!z) -> ()

  // The squares overflow f16.
  // CHECK-NEXT: 500 500
  %k19 = complex.constant [300.0 : f32, 400.0 : f32] : !z
  %z19 = call @hide(%k19) : (!z) -> !z
  %re19 = complex.re %z19 : !z
  %im19 = complex.im %z19 : !z
  %x19 = arith.truncf %re19 : f32 to f16
  %y19 = arith.truncf %im19 : f32 to f16
  %h19 = complex.create %x19, %y19 : complex<f16>
  %a19 = complex.abs %h19 : complex<f16>
  %f19 = arith.extf %a19 : f16 to f32
  %r19 = complex.create %f19, %f19 : !z
  call @print(%r19) : (!z) -> ()

  // The real functions keep their digits too.
  // CHECK-NEXT: 1e-10 1e-10
  %k20 = complex.constant [1.0e-10 : f32, 0.0 : f32] : !z
  %z20 = call @hide(%k20) : (!z) -> !z
  %x20 = complex.re %z20 : !z
  %e20 = math.expm1 %x20 : f32
  %l20 = math.log1p %x20 : f32
  %r20 = complex.create %e20, %l20 : !z
  call @print(%r20) : (!z) -> ()
  return
}
