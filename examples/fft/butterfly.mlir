// One stage of a radix-2 FFT, in place. main.c calls it, and docs/complex.md
// has the commands.

!array = memref<?xcomplex<f32>>

// twiddles[k] = exp(-i pi k / half), where half is the length of the array.
func.func @make_twiddles(%twiddles: !array) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %minus_pi = arith.constant -3.14159265 : f32
  %half = memref.dim %twiddles, %c0 : !array
  %half_i32 = arith.index_cast %half : index to i32
  %half_f32 = arith.sitofp %half_i32 : i32 to f32
  %step = arith.divf %minus_pi, %half_f32 : f32
  affine.for %k = 0 to %half {
    %k_i32 = arith.index_cast %k : index to i32
    %k_f32 = arith.sitofp %k_i32 : i32 to f32
    %angle = arith.mulf %k_f32, %step : f32
    %exponent = complex.create %zero, %angle : complex<f32>
    %twiddle = complex.exp %exponent : complex<f32>
    affine.store %twiddle, %twiddles[%k] : !array
  }
  return
}

// In each block of 2 * half elements: (a, b) becomes (a + w b, a - w b).
func.func @butterflies(%data: !array, %twiddles: !array)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %data, %c0 : !array
  %half = memref.dim %twiddles, %c0 : !array
  %block = arith.addi %half, %half : index
  scf.for %start = %c0 to %n step %block {
    scf.for %k = %c0 to %half step %c1 {
      %top = arith.addi %start, %k : index
      %bottom = arith.addi %top, %half : index
      %a = memref.load %data[%top] : !array
      %b = memref.load %data[%bottom] : !array
      %w = memref.load %twiddles[%k] : !array
      %wb = complex.mul %w, %b : complex<f32>
      %sum = complex.add %a, %wb : complex<f32>
      %difference = complex.sub %a, %wb : complex<f32>
      memref.store %sum, %data[%top] : !array
      memref.store %difference, %data[%bottom] : !array
    }
  }
  return
}
