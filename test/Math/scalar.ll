; RUN: riffle-llc -mattr=+neon %s -o - | FileCheck %s

; Products are fused only if both operations allow it, and nothing else needs them.

; CHECK-LABEL: {{^}}fused:
; CHECK-NEXT:  fmadd s0, s0, s1, s2
; CHECK-NEXT:  ret
define float @fused(float %a, float %b, float %c) nounwind {
  %p = fmul contract float %a, %b
  %r = fadd contract float %c, %p
  ret float %r
}

; CHECK-LABEL: {{^}}fused_difference:
; CHECK-NEXT:  fnmsub d0, d0, d1, d2
; CHECK-NEXT:  ret
define double @fused_difference(double %a, double %b, double %c) nounwind {
  %p = fmul contract double %a, %b
  %r = fsub contract double %p, %c
  ret double %r
}

; CHECK-LABEL: {{^}}fused_subtraction:
; CHECK-NEXT:  fmsub d0, d0, d1, d2
; CHECK-NEXT:  ret
define double @fused_subtraction(double %a, double %b, double %c) nounwind {
  %p = fmul contract double %a, %b
  %r = fsub contract double %c, %p
  ret double %r
}

; CHECK-LABEL: {{^}}not_contracted:
; CHECK-NEXT:  fmul
; CHECK-NEXT:  fadd
; CHECK-NEXT:  ret
define float @not_contracted(float %a, float %b, float %c) nounwind {
  %p = fmul float %a, %b
  %r = fadd contract float %c, %p
  ret float %r
}

; CHECK-LABEL: {{^}}shared_product:
; CHECK-NEXT:  fmul
; CHECK-NEXT:  fadd
; CHECK-NEXT:  fdiv
; CHECK-NEXT:  ret
define float @shared_product(float %a, float %b, float %c) nounwind {
  %p = fmul contract float %a, %b
  %s = fadd contract float %c, %p
  %r = fdiv float %s, %p
  ret float %r
}

; CHECK-LABEL: {{^}}fenced:
; CHECK-NEXT:  fmul
; CHECK-NEXT:  fadd
; CHECK-NEXT:  ret
define float @fenced(float %a, float %b, float %c) nounwind {
  %p = fmul contract float %a, %b
  %q = call float @llvm.arithmetic.fence(float %p)
  %r = fadd contract float %c, %q
  ret float %r
}

; Reassociation saves the multiply of a chain, and all divisions but one.

; CHECK-LABEL: {{^}}chain:
; CHECK-NEXT:  fmadd
; CHECK-NEXT:  fmsub
; CHECK-NEXT:  ret
define float @chain(float %a, float %b, float %c) nounwind {
  %p = fmul fast float %a, %b
  %q = fmul fast float %b, %c
  %s = fsub fast float %p, %q
  %r = fadd fast float %s, %c
  ret float %r
}

; CHECK-LABEL: {{^}}chain_in_order:
; CHECK-NEXT:  fmul
; CHECK-NEXT:  fmadd
; CHECK-NEXT:  fadd
; CHECK-NEXT:  ret
define float @chain_in_order(float %a, float %b, float %c) nounwind {
  %p = fmul contract float %a, %b
  %q = fmul contract float %b, %c
  %s = fadd contract float %p, %q
  %r = fadd contract float %s, %c
  ret float %r
}

; CHECK-LABEL: {{^}}reciprocal:
; CHECK:       fdiv
; CHECK-NOT:   fdiv
; CHECK:       ret
define float @reciprocal(float %a, float %b, float %c) nounwind {
  %p = fdiv arcp float %a, %c
  %q = fdiv arcp float %b, %c
  %s = fadd float %p, %q
  %r = fdiv arcp float %s, %c
  ret float %r
}

; CHECK-LABEL: {{^}}two_divisions:
; CHECK-NEXT:  fdiv
; CHECK-NEXT:  fdiv
; CHECK-NEXT:  fadd
; CHECK-NEXT:  fdiv
; CHECK-NEXT:  ret
define float @two_divisions(float %a, float %b, float %c) nounwind {
  %p = fdiv arcp float %a, %c
  %q = fdiv arcp float %b, %c
  %s = fadd float %p, %q
  %r = fdiv float %s, %c
  ret float %r
}

; CHECK-LABEL: {{^}}any_zero:
; CHECK-NEXT:  fnmadd s0, s0, s1, s2
; CHECK-NEXT:  ret
define float @any_zero(float %a, float %b, float %c) nounwind {
  %p = call fast float @llvm.fma(float %a, float %b, float %c)
  %r = fneg fast float %p
  ret float %r
}

; Negating a fused result is not fnmadd, whose zero has the other sign.

; CHECK-LABEL: {{^}}negated_fma:
; CHECK-NEXT:  fmadd
; CHECK-NEXT:  fneg
; CHECK-NEXT:  ret
define float @negated_fma(float %a, float %b, float %c) nounwind {
  %p = call float @llvm.fma(float %a, float %b, float %c)
  %r = fneg float %p
  ret float %r
}

; CHECK-LABEL: {{^}}negated_product:
; CHECK-NEXT:  fnmul s0, s0, s1
; CHECK-NEXT:  ret
define float @negated_product(float %a, float %b) nounwind {
  %p = fmul float %a, %b
  %r = fneg float %p
  ret float %r
}

; CHECK-LABEL: {{^}}distance:
; CHECK-NEXT:  fabd d0, d0, d1
; CHECK-NEXT:  ret
define double @distance(double %a, double %b) nounwind {
  %p = fsub double %a, %b
  %r = call double @llvm.fabs(double %p)
  ret double %r
}

; CHECK-LABEL: {{^}}twice:
; CHECK-NEXT:  fadd s0, s0, s0
; CHECK-NEXT:  ret
define float @twice(float %a) nounwind {
  %r = fmul float %a, 2.0
  ret float %r
}

; CHECK-LABEL: {{^}}by_lane:
; CHECK-NEXT:  fmul s0, s0, v1.s[3]
; CHECK-NEXT:  ret
define float @by_lane(float %a, <4 x float> %v) nounwind {
  %e = extractelement <4 x float> %v, i64 3
  %r = fmul float %a, %e
  ret float %r
}

; CHECK-LABEL: {{^}}pair:
; CHECK-NEXT:  faddp d0, v0.2d
; CHECK-NEXT:  ret
define double @pair(<2 x double> %v) nounwind {
  %x = extractelement <2 x double> %v, i64 0
  %y = extractelement <2 x double> %v, i64 1
  %r = fadd double %x, %y
  ret double %r
}

; CHECK-LABEL: {{^}}choose:
; CHECK-NEXT:  fcmp s0, #0.0
; CHECK-NEXT:  fcsel s0, s1, s2, mi
; CHECK-NEXT:  ret
define float @choose(float %a, float %b, float %c) nounwind {
  %k = fcmp olt float %a, 0.0
  %r = select i1 %k, float %b, float %c
  ret float %r
}

; Conversions round and scale by themselves.

; CHECK-LABEL: {{^}}floor_to_int:
; CHECK-NEXT:  fcvtms x0, s0
; CHECK-NEXT:  ret
define i64 @floor_to_int(float %a) nounwind {
  %p = call float @llvm.floor(float %a)
  %r = fptosi float %p to i64
  ret i64 %r
}

; CHECK-LABEL: {{^}}to_fixed:
; CHECK-NEXT:  fcvtzs w0, d0, #8
; CHECK-NEXT:  ret
define i32 @to_fixed(double %a) nounwind {
  %p = fmul double %a, 256.0
  %r = fptosi double %p to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}not_fixed:
; CHECK:       fmul
; CHECK-NEXT:  fcvtzs w0, d{{[0-9]+$}}
define i32 @not_fixed(double %a) nounwind {
  %p = fmul double %a, 24.0
  %r = fptosi double %p to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}from_fixed:
; CHECK-NEXT:  ucvtf s0, w0, #3
; CHECK-NEXT:  ret
define float @from_fixed(i32 %a) nounwind {
  %p = uitofp i32 %a to float
  %r = fmul float %p, 0.125
  ret float %r
}

; CHECK-LABEL: {{^}}loaded:
; CHECK-NEXT:  ldr [[D:d[0-9]+]], [x0]
; CHECK-NEXT:  scvtf d0, [[D]]
; CHECK-NEXT:  ret
define double @loaded(ptr %p) nounwind {
  %n = load i64, ptr %p
  %r = sitofp i64 %n to double
  ret double %r
}

; CHECK-LABEL: {{^}}loaded_volatile:
; CHECK-NEXT:  ldr [[X:x[0-9]+]], [x0]
; CHECK-NEXT:  scvtf d0, [[X]]
; CHECK-NEXT:  ret
define double @loaded_volatile(ptr %p) nounwind {
  %n = load volatile i64, ptr %p
  %r = sitofp i64 %n to double
  ret double %r
}

; CHECK-LABEL: {{^}}stored:
; CHECK-NEXT:  fcvtzs [[S:s[0-9]+]], s0
; CHECK-NEXT:  str [[S]], [x0]
; CHECK-NEXT:  ret
define void @stored(float %a, ptr %p) nounwind {
  %n = fptosi float %a to i32
  store i32 %n, ptr %p
  ret void
}

; libm is called only to set errno.

; CHECK-LABEL: {{^}}root:
; CHECK:       fsqrt
; CHECK:       fcmp
; CHECK:       b.v{{[sc]}}
; CHECK:       bl sqrt
define double @root(double %a) nounwind {
  %r = call double @sqrt(double %a)
  ret double %r
}

; CHECK-LABEL: {{^}}own_root:
; CHECK-NOT:   fsqrt
; CHECK:       bl sqrt
define double @own_root(double %a) nounwind {
  %r = call double @sqrt(double %a) nobuiltin
  ret double %r
}

; CHECK-LABEL: {{^}}pure_floor:
; CHECK-NEXT:  frintm s0, s0
; CHECK-NEXT:  ret
define float @pure_floor(float %a) nounwind {
  %r = call float @floorf(float %a) memory(none)
  ret float %r
}

; CHECK-LABEL: {{^}}fifth_power:
; CHECK-NEXT:  fmul
; CHECK-NEXT:  fmul
; CHECK-NEXT:  fmul
; CHECK-NEXT:  ret
define double @fifth_power(double %a) nounwind {
  %r = call double @llvm.powi(double %a, i32 5)
  ret double %r
}

; CHECK-LABEL: {{^}}quad_sum:
; CHECK:       __addtf3
define fp128 @quad_sum(fp128 %a, fp128 %b) nounwind {
  %r = fadd fp128 %a, %b
  ret fp128 %r
}

; CHECK-LABEL: {{^}}environment:
; CHECK:       mrs {{.*}}, FPCR
; CHECK:       mrs {{.*}}, FPSR
; CHECK:       msr FPCR
; CHECK:       msr FPSR
; CHECK:       mrs {{.*}}, FPCR
; CHECK:       msr FPCR
define i64 @environment(i64 %e) nounwind {
  %r = call i64 @llvm.get.fpenv.i64()
  call void @llvm.set.fpenv.i64(i64 %e)
  call void @llvm.reset.fpmode()
  ret i64 %r
}

declare double @sqrt(double)
declare float @floorf(float)
