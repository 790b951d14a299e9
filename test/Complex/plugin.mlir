// Stock mlir-opt runs the lowering as a pass.
//
// REQUIRES: mlir
// DEFINE: %{opt} = mlir-opt --load-pass-plugin=%build/lib/RiffleMLIRPlugin.so %s
// RUN: %{opt} -p 'builtin.module(riffle-lower-complex)' \
// RUN:   | FileCheck --check-prefixes=CHECK,VECTOR %s
// RUN: %{opt} -p 'builtin.module(riffle-lower-complex{vectorize=false})' \
// RUN:   | FileCheck --implicit-check-not=vector %s

// CHECK-LABEL: @loop
// VECTOR: llvm.intr.get.active.lane.mask
// VECTOR: vector.deinterleave {{.*}} : vector<[4]xf64> -> vector<[2]xf64>
// VECTOR: math.sincos {{.*}} : vector<[2]xf64>
// VECTOR: vector.interleave
// CHECK:  math.sincos {{.*}} : f64
func.func @loop(%a: memref<100xcomplex<f64>>) {
  affine.for %i = 0 to 100 {
    %x = affine.load %a[%i] : memref<100xcomplex<f64>>
    %r = complex.exp %x : complex<f64>
    affine.store %r, %a[%i] : memref<100xcomplex<f64>>
  }
  return
}

// Finite operands still need the whole range.
// CHECK-LABEL: @finite_abs
// CHECK: call @riffle.complex.abs.f32
func.func @finite_abs(%z: complex<f32>) -> f32 {
  %r = complex.abs %z fastmath<nnan,ninf> : complex<f32>
  return %r : f32
}

// CHECK-LABEL: @fast_abs
// CHECK-NOT: call
// CHECK: math.sqrt
// CHECK-NEXT: return
func.func @fast_abs(%z: complex<f32>) -> f32 {
  %r = complex.abs %z fastmath<fast> : complex<f32>
  return %r : f32
}

// CHECK-LABEL: @approximate_log
// CHECK-NOT: arith.divf
// CHECK: call @riffle.complex.log.f32
func.func @approximate_log(%z: complex<f32>) -> complex<f32> {
  %r = complex.log %z fastmath<afn> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: @contracted_mul
// CHECK-COUNT-4: arith.mulf {{.*}} fastmath<contract>
// CHECK-NOT: call
// CHECK: return
func.func @contracted_mul(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.mul %z, %w fastmath<nnan,ninf,contract> : complex<f32>
  return %r : complex<f32>
}
