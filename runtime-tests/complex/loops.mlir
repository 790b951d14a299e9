// Each shape of loop is vectorised, or not, as stated. Either way it gives the
// results of the scalar code, also when its arrays overlap.
//
// REQUIRES: mlir
// RUN: riffle-mlir -mattr=+sve -emit-llvm %s | FileCheck %s
// RUN: %cc -O1 -c %S/Inputs/loops.c -o %t.driver.o
// RUN: riffle-mlir -O0 -filetype=obj %s -o %t.o
// RUN: %link %t.driver.o %t.o -o %t
// RUN: %qemu %t > %t.expected
// RUN: riffle-mlir -verify-each -mattr=+sve -filetype=obj %s -o %t.o
// RUN: %link %t.driver.o %t.o -o %t
// RUN: %each-length %t %t.expected
// RUN: riffle-mlir -verify-each -mattr=+sve2,+bf16 -filetype=obj %s -o %t.o
// RUN: %link %t.driver.o %t.o -o %t
// RUN: %each-length --bits 256 %t %t.expected

!z = complex<f32>
!bytes = memref<?xi8>
!array = memref<?x!z>
!strided = memref<?x!z, strided<[?], offset: ?>>
!matrix = memref<?x?x!z>
#identity = affine_map<(i, j) -> (i, j)>
#transposed = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (j)>

// CHECK-LABEL: define {{.*}}@dense(
// CHECK: vscale x
func.func @dense(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %y = memref.load %b[%i] : !array
    %r = complex.mul %x, %y : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// The inputs are small integers, so fusing changes nothing.
// CHECK-LABEL: define {{.*}}@contracted(
// CHECK: vscale x
func.func @contracted(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %y = memref.load %b[%i] : !array
    %p = complex.mul %x, %y fastmath<fast> : !z
    %r = complex.add %p, %y fastmath<fast> : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// CHECK-LABEL: define {{.*}}@real_result(
// CHECK: vscale x
func.func @real_result(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %r = complex.abs %x : !z
    memref.store %r, %out[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: define {{.*}}@split_parts(
// CHECK: vscale x
func.func @split_parts(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to memref<?xf32>
  %b = memref.view %B[%c0][%n] : !bytes to memref<?xf32>
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %re = memref.load %a[%i] : memref<?xf32>
    %im = memref.load %b[%i] : memref<?xf32>
    %x = complex.create %re, %im : !z
    %r = complex.sqrt %x : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// CHECK-LABEL: define {{.*}}@affine(
// CHECK: vscale x
func.func @affine(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  affine.for %i = 1 to %n step 2 {
    %x = affine.load %a[%i - 1] : !array
    %r = complex.conj %x : !z
    affine.store %r, %out[%i] : !array
  }
  return
}

// The counter is also a value, and the load runs backwards.
// CHECK-LABEL: define {{.*}}@narrow_counter(
// CHECK: vscale x
func.func @narrow_counter(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  %begin = arith.constant 1 : i32
  %end = arith.index_cast %n : index to i32
  scf.for %k = %begin to %end step %begin : i32 {
    %i = arith.index_cast %k : i32 to index
    %j = arith.subi %n, %i : index
    %x = memref.load %a[%j] : !array
    %f = arith.sitofp %k : i32 to f32
    %y = complex.create %f, %f : !z
    %r = complex.div %x, %y : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// Strides of 0 to 2 and -1 to 1, as n varies.
// CHECK-LABEL: define {{.*}}@run_time_strides(
// CHECK: vscale x
func.func @run_time_strides(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  %c3 = arith.constant 3 : index
  %count = arith.divui %n, %c3 : index
  %from = arith.remui %n, %c3 : index
  %rest = arith.remui %count, %c3 : index
  %to = arith.subi %rest, %c1 : index
  %source = memref.reinterpret_cast %a to offset: [%c1], sizes: [%count],
      strides: [%from] : !array to !strided
  %target = memref.reinterpret_cast %out to offset: [%count], sizes: [%count],
      strides: [%to] : !array to !strided
  scf.for %i = %c0 to %count step %c1 {
    %x = memref.load %source[%i] : !strided
    %y = memref.load %target[%i] : !strided
    %r = complex.sub %x, %y : !z
    memref.store %r, %target[%i] : !strided
  }
  return
}

// CHECK-LABEL: define {{.*}}@indirect(
// CHECK: vscale x
func.func @indirect(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %square = arith.muli %i, %i : index
    %j = arith.remui %square, %n : index
    %x = memref.load %a[%j] : !array
    %y = memref.load %b[%c0] : !array
    %r = complex.add %x, %y : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// The second load must see the first store.
// CHECK-LABEL: define {{.*}}@reloaded(
// CHECK: vscale x
func.func @reloaded(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %p = complex.neg %x : !z
    memref.store %p, %out[%i] : !array
    %y = memref.load %a[%i] : !array
    %r = complex.add %x, %y : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// CHECK-LABEL: define {{.*}}@branches(
// CHECK: vscale x
func.func @branches(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  %one = arith.constant 1.0 : f32
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %re = complex.re %x : !z
    %small = arith.cmpf olt, %re, %one : f32
    %v = scf.if %small -> !z {
      %y = memref.load %b[%i] : !array
      scf.yield %y : !z
    } else {
      %y = complex.sign %x : !z
      scf.yield %y : !z
    }
    %same = complex.eq %v, %x : !z
    %r = arith.select %small, %v, %x : !z
    scf.if %same {
    } else {
      memref.store %r, %out[%i] : !array
    }
  }
  return
}

// CHECK-LABEL: define {{.*}}@booleans(
// CHECK: vscale x
func.func @booleans(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xi1>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %y = memref.load %b[%i] : !array
    %r = complex.neq %x, %y : !z
    memref.store %r, %out[%i] : memref<?xi1>
  }
  return
}

// CHECK-LABEL: define {{.*}}@bitcasts(
// CHECK: vscale x
func.func @bitcasts(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to memref<?xi64>
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xf64>
  scf.for %i = %c0 to %n step %c1 {
    %bits = memref.load %a[%i] : memref<?xi64>
    %x = complex.bitcast %bits : i64 to !z
    %y = complex.conj %x : !z
    %r = complex.bitcast %y : !z to f64
    memref.store %r, %out[%i] : memref<?xf64>
  }
  return
}

// Each lane has an exponent of its own.
// CHECK-LABEL: define {{.*}}@powers(
// CHECK: vscale x
func.func @powers(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  %seven = arith.constant 7 : i32
  %minus3 = arith.constant -3 : i32
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %k = arith.index_cast %i : index to i32
    %rest = arith.remsi %k, %seven : i32
    %e = arith.addi %rest, %minus3 : i32
    %p = complex.powi %x, %e : !z, i32
    %r = complex.powi %p, %minus3 : !z, i32
    memref.store %r, %out[%i] : !array
  }
  return
}

// The inner loop is a reduction, so the outer one is vectorised.
// CHECK-LABEL: define {{.*}}@horner(
// CHECK: vscale x
func.func @horner(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  %c3 = arith.constant 3 : index
  %terms = arith.minui %n, %c3 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %r = scf.for %k = %c0 to %terms step %c1 iter_args(%sum = %x) -> !z {
      %c = memref.load %b[%k] : !array
      %p = complex.mul %sum, %x : !z
      %next = complex.add %p, %c : !z
      scf.yield %next : !z
    }
    memref.store %r, %out[%i] : !array
  }
  return
}

func.func private @rotate(%x: !z) -> !z {
  %i = complex.constant [0.0 : f32, 1.0 : f32] : !z
  %r = complex.mul %x, %i : !z
  return %r : !z
}

// erf has no vector form.
// CHECK-LABEL: define {{.*}}@calls(
// CHECK: vscale x
func.func @calls(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %y = func.call @rotate(%x) : (!z) -> !z
    %re = complex.re %y : !z
    %im = complex.im %y : !z
    %e = math.erf %re : f32
    %c = math.clampf %im to [%e, %e] : f32
    %r = complex.create %c, %im : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// CHECK-LABEL: define {{.*}}@parts_f16(
// CHECK: vscale x
func.func @parts_f16(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %a = memref.view %A[%c0][%n] : !bytes to memref<?xcomplex<f16>>
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xcomplex<f16>>
  linalg.map ins(%a : memref<?xcomplex<f16>>) outs(%out : memref<?xcomplex<f16>>)
      (%x: complex<f16>, %old: complex<f16>) {
    %r = complex.tanh %x : complex<f16>
    linalg.yield %r : complex<f16>
  }
  return
}

// CHECK-LABEL: define {{.*}}@parts_bf16(
// CHECK: vscale x
func.func @parts_bf16(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %a = memref.view %A[%c0][%n] : !bytes to memref<?xcomplex<bf16>>
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xcomplex<bf16>>
  linalg.map ins(%a : memref<?xcomplex<bf16>>) outs(%out : memref<?xcomplex<bf16>>)
      (%x: complex<bf16>, %old: complex<bf16>) {
    %r = complex.log %x : complex<bf16>
    linalg.yield %r : complex<bf16>
  }
  return
}

// CHECK-LABEL: define {{.*}}@parts_f64(
// CHECK: vscale x
func.func @parts_f64(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %a = memref.view %A[%c0][%n] : !bytes to memref<?xcomplex<f64>>
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xcomplex<f64>>
  linalg.map ins(%a : memref<?xcomplex<f64>>) outs(%out : memref<?xcomplex<f64>>)
      (%x: complex<f64>, %old: complex<f64>) {
    %r = complex.rsqrt %x : complex<f64>
    linalg.yield %r : complex<f64>
  }
  return
}

// CHECK-LABEL: define {{.*}}@mixed_f64(
// CHECK: vscale x
func.func @mixed_f64(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to memref<?xcomplex<f64>>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %size = complex.abs %x : !z
    %wide = arith.extf %size : f32 to f64
    %y = complex.create %wide, %wide : complex<f64>
    %r = complex.log1p %y : complex<f64>
    memref.store %r, %out[%i] : memref<?xcomplex<f64>>
  }
  return
}

// CHECK-LABEL: define {{.*}}@named(
// CHECK: vscale x
func.func @named(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %b = memref.view %B[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  linalg.div ins(%a, %b : !array, !array) outs(%out : !array)
  return
}

// CHECK-LABEL: define {{.*}}@generic(
// CHECK: vscale x
func.func @generic(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = arith.divui %n, %c3 : index
  %a = memref.view %A[%c0][%m, %c3] : !bytes to !matrix
  %out = memref.view %Out[%c0][%c3, %m] : !bytes to !matrix
  %row = memref.view %B[%c0][%m] : !bytes to !array
  linalg.generic {indexing_maps = [#transposed, #row, #identity],
                  iterator_types = ["parallel", "parallel"]}
      ins(%a, %row : !matrix, !array) outs(%out : !matrix) {
  ^body(%x: !z, %y: !z, %old: !z):
    %r = complex.sub %x, %y : !z
    linalg.yield %r : !z
  }
  return
}

// CHECK-LABEL: define {{.*}}@parallel(
// CHECK: vscale x
func.func @parallel(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = memref.load %a[%i] : !array
    %r = complex.exp %x : !z
    memref.store %r, %out[%i] : !array
  }
  // CHECK: fneg <vscale x
  scf.forall (%i) in (%n) {
    %x = memref.load %out[%i] : !array
    %r = complex.conj %x : !z
    memref.store %r, %out[%i] : !array
  }
  return
}

// The lanes are columns of the result, each with its running sum.
// CHECK-LABEL: define {{.*}}@matmul(
// CHECK: vscale x
func.func @matmul(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = arith.divui %n, %c3 : index
  %a = memref.view %A[%c0][%c3, %c3] : !bytes to !matrix
  %b = memref.view %B[%c0][%c3, %m] : !bytes to !matrix
  %out = memref.view %Out[%c0][%c3, %m] : !bytes to !matrix
  linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%out : !matrix)
  return
}

// Two iterations may store to one element.
// CHECK-LABEL: define {{.*}}@scattered(
// CHECK-NOT: vscale x
func.func @scattered(%A: !bytes, %B: !bytes, %Out: !bytes, %n: index)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.view %A[%c0][%n] : !bytes to !array
  %out = memref.view %Out[%c0][%n] : !bytes to !array
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : !array
    %square = arith.muli %i, %i : index
    %j = arith.remui %square, %n : index
    memref.store %x, %out[%j] : !array
  }
  return
}

// CHECK-LABEL: define {{.*}}@_mlir_ciface_scattered(
