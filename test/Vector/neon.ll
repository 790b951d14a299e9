; RUN: riffle-llc -mtriple=aarch64-linux-gnu -mattr=+neon %s -o - | FileCheck %s

; Fixed vectors without SVE. No instruction here may use a Z or P register.

; CHECK-LABEL: average:
; CHECK:       urhadd v0.8b, v0.8b, v1.8b
; CHECK-NEXT:  ret
define <8 x i8> @average(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i16>
  %y = zext <8 x i8> %b to <8 x i16>
  %s = add <8 x i16> %x, %y
  %t = add <8 x i16> %s, splat (i16 1)
  %w = lshr <8 x i16> %t, splat (i16 1)
  %r = trunc <8 x i16> %w to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: rounded_shift:
; CHECK:       uaddl v{{[0-9]+}}.8h, v0.8b, v1.8b
; CHECK-NEXT:  rshrn v0.8b, v{{[0-9]+}}.8h, #2
; CHECK-NEXT:  ret
define <8 x i8> @rounded_shift(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i16>
  %y = zext <8 x i8> %b to <8 x i16>
  %s = add <8 x i16> %x, %y
  %t = add <8 x i16> %s, splat (i16 2)
  %w = lshr <8 x i16> %t, splat (i16 2)
  %r = trunc <8 x i16> %w to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: not_rounded:
; CHECK:       uaddl v{{[0-9]+}}.8h, v0.8b, v1.8b
; CHECK-NEXT:  movi v{{[0-9]+}}.8h, #3
; CHECK-NEXT:  add v{{[0-9]+}}.8h, v{{[0-9]+}}.8h, v{{[0-9]+}}.8h
; CHECK-NEXT:  shrn v0.8b, v{{[0-9]+}}.8h, #2
; CHECK-NEXT:  ret
define <8 x i8> @not_rounded(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i16>
  %y = zext <8 x i8> %b to <8 x i16>
  %s = add <8 x i16> %x, %y
  %t = add <8 x i16> %s, splat (i16 3)
  %w = lshr <8 x i16> %t, splat (i16 2)
  %r = trunc <8 x i16> %w to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: distance:
; CHECK:       sabd v0.8b, v0.8b, v1.8b
; CHECK-NEXT:  ret
define <8 x i8> @distance(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = sext <8 x i8> %a to <8 x i16>
  %y = sext <8 x i8> %b to <8 x i16>
  %s = sub <8 x i16> %x, %y
  %w = call <8 x i16> @llvm.abs(<8 x i16> %s, i1 true)
  %r = trunc <8 x i16> %w to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: saturating:
; CHECK:       uqadd v0.8b, v0.8b, v1.8b
; CHECK-NEXT:  ret
define <8 x i8> @saturating(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i16>
  %y = zext <8 x i8> %b to <8 x i16>
  %s = add <8 x i16> %x, %y
  %w = call <8 x i16> @llvm.umin(<8 x i16> %s, <8 x i16> splat (i16 255))
  %r = trunc <8 x i16> %w to <8 x i8>
  ret <8 x i8> %r
}

; CHECK-LABEL: not_saturating:
; CHECK:       uaddl v{{[0-9]+}}.8h, v0.8b, v1.8b
; CHECK-NEXT:  movi v{{[0-9]+}}.8h, #254
; CHECK-NEXT:  umin v{{[0-9]+}}.8h, v{{[0-9]+}}.8h, v{{[0-9]+}}.8h
; CHECK-NEXT:  xtn v0.8b, v{{[0-9]+}}.8h
; CHECK-NEXT:  ret
define <8 x i8> @not_saturating(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i16>
  %y = zext <8 x i8> %b to <8 x i16>
  %s = add <8 x i16> %x, %y
  %w = call <8 x i16> @llvm.umin(<8 x i16> %s, <8 x i16> splat (i16 254))
  %r = trunc <8 x i16> %w to <8 x i8>
  ret <8 x i8> %r
}

; The product of two bytes fits 16 bits.
; CHECK-LABEL: long_product:
; CHECK:       umull v{{[0-9]+}}.8h, v0.8b, v1.8b
; CHECK-NEXT:  ushll v0.4s, v{{[0-9]+}}.4h, #0
; CHECK-NEXT:  ushll2 v1.4s, v{{[0-9]+}}.8h, #0
; CHECK-NEXT:  ret
define <8 x i32> @long_product(<8 x i8> %a, <8 x i8> %b) nounwind {
  %x = zext <8 x i8> %a to <8 x i32>
  %y = zext <8 x i8> %b to <8 x i32>
  %r = mul <8 x i32> %x, %y
  ret <8 x i32> %r
}

; CHECK-LABEL: count:
; CHECK:       cmeq v{{[0-9]+}}.4s, v1.4s, v2.4s
; CHECK-NEXT:  sub v0.4s, v0.4s, v{{[0-9]+}}.4s
; CHECK-NEXT:  ret
define <4 x i32> @count(<4 x i32> %s, <4 x i32> %a, <4 x i32> %b) nounwind {
  %c = icmp eq <4 x i32> %a, %b
  %e = zext <4 x i1> %c to <4 x i32>
  %r = add <4 x i32> %s, %e
  ret <4 x i32> %r
}

; The fourth byte may not exist.
; CHECK-LABEL: three_bytes:
; CHECK:       ldr h{{[0-9]+}}, [x0]
; CHECK-NEXT:  add x{{[0-9]+}}, x0, #2
; CHECK-NEXT:  ld1 { v{{[0-9]+}}.b }[2], [x{{[0-9]+}}]
; CHECK-NEXT:  str h{{[0-9]+}}, [x1]
; CHECK-NEXT:  add x{{[0-9]+}}, x1, #2
; CHECK-NEXT:  st1 { v{{[0-9]+}}.b }[2], [x{{[0-9]+}}]
; CHECK-NEXT:  ret
define void @three_bytes(ptr %p, ptr %q) nounwind {
  %v = load <3 x i8>, ptr %p
  store <3 x i8> %v, ptr %q
  ret void
}

; Its only user needs no bit for each lane.
; CHECK-LABEL: any:
; CHECK:       cmhi v{{[0-9]+}}.4s, v0.4s, v1.4s
; CHECK-NEXT:  xtn v{{[0-9]+}}.4h, v{{[0-9]+}}.4s
; CHECK-NEXT:  fmov x{{[0-9]+}}, d{{[0-9]+}}
; CHECK-NEXT:  cmp x{{[0-9]+}}, #0
; CHECK-NEXT:  cset w0, ne
; CHECK-NEXT:  ret
define i1 @any(<4 x i32> %a, <4 x i32> %b) nounwind {
  %c = icmp ugt <4 x i32> %a, %b
  %m = bitcast <4 x i1> %c to i4
  %r = icmp ne i4 %m, 0
  ret i1 %r
}

; CHECK-LABEL: bit_mask:
; CHECK:       cmhi v{{[0-9]+}}.4s, v0.4s, v1.4s
; CHECK-NEXT:  adrp x{{[0-9]+}}, {{.*}}
; CHECK-NEXT:  ldr q{{[0-9]+}}, [x{{[0-9]+}}, :lo12:{{.*}}]
; CHECK-NEXT:  and v{{[0-9]+}}.16b, v{{[0-9]+}}.16b, v{{[0-9]+}}.16b
; CHECK-NEXT:  addv s{{[0-9]+}}, v{{[0-9]+}}.4s
; CHECK-NEXT:  fmov w0, s{{[0-9]+}}
; CHECK-NEXT:  ret
define i4 @bit_mask(<4 x i32> %a, <4 x i32> %b) nounwind {
  %c = icmp ugt <4 x i32> %a, %b
  %r = bitcast <4 x i1> %c to i4
  ret i4 %r
}

; CHECK-LABEL: wide_product:
; CHECK:       fmov x{{[0-9]+}}, d0
; CHECK-NEXT:  fmov x{{[0-9]+}}, d1
; CHECK-NEXT:  mul x{{[0-9]+}}, x{{[0-9]+}}, x{{[0-9]+}}
; CHECK-NEXT:  fmov d{{[0-9]+}}, x{{[0-9]+}}
; CHECK-NEXT:  mov x{{[0-9]+}}, v0.d[1]
; CHECK-NEXT:  mov x{{[0-9]+}}, v1.d[1]
; CHECK-NEXT:  mul x{{[0-9]+}}, x{{[0-9]+}}, x{{[0-9]+}}
; CHECK-NEXT:  mov v{{[0-9]+}}.d[1], x{{[0-9]+}}
; CHECK-NEXT:  mov v0.16b, v{{[0-9]+}}.16b
; CHECK-NEXT:  ret
define <2 x i64> @wide_product(<2 x i64> %a, <2 x i64> %b) nounwind {
  %r = mul <2 x i64> %a, %b
  ret <2 x i64> %r
}
