; RUN: riffle-llc -mattr=+sve,+bf16 %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}immediate:
; CHECK-NEXT:  ptrue p0.s
; CHECK-NEXT:  fsub z0.s, p0/m, z0.s, #1.0
; CHECK-NEXT:  ret
define <vscale x 4 x float> @immediate(<vscale x 4 x float> %a) nounwind {
  %r = fadd <vscale x 4 x float> %a, splat (float -1.0)
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}no_immediate:
; CHECK-NEXT:  fmov
; CHECK-NEXT:  fadd z0.s, z0.s, z{{.*}}
; CHECK-NEXT:  ret
define <vscale x 4 x float> @no_immediate(<vscale x 4 x float> %a) nounwind {
  %r = fadd <vscale x 4 x float> %a, splat (float 1.5)
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}reversed:
; CHECK-NEXT:  ptrue p0.s
; CHECK-NEXT:  fdivr z0.s, p0/m, z0.s, z1.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @reversed(<vscale x 4 x float> %a, <vscale x 4 x float> %b) nounwind {
  %r = fdiv <vscale x 4 x float> %b, %a
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}over_factor:
; CHECK-NEXT:  ptrue p0.s
; CHECK-NEXT:  fmad z0.s, p0/m, z1.s, z2.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @over_factor(<vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) nounwind {
  %r = call <vscale x 4 x float> @llvm.fma(<vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  ret <vscale x 4 x float> %r
}

; A select that keeps an operand is that operation, predicated.

; CHECK-LABEL: {{^}}merged:
; CHECK-NEXT:  fmul z0.s, p0/m, z0.s, z1.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @merged(<vscale x 4 x i1> %k, <vscale x 4 x float> %a, <vscale x 4 x float> %b) nounwind {
  %s = fmul <vscale x 4 x float> %b, %a
  %r = select <vscale x 4 x i1> %k, <vscale x 4 x float> %s, <vscale x 4 x float> %a
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}not_merged:
; CHECK-NEXT:  fmul z{{[0-9]+}}.s, z1.s, z2.s
; CHECK-NEXT:  mov z0.s, p0/m
; CHECK-NEXT:  ret
define <vscale x 4 x float> @not_merged(<vscale x 4 x i1> %k, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) nounwind {
  %s = fmul <vscale x 4 x float> %b, %c
  %r = select <vscale x 4 x i1> %k, <vscale x 4 x float> %s, <vscale x 4 x float> %a
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}merged_fma:
; CHECK-NEXT:  fmla z0.s, p0/m, z1.s, z2.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @merged_fma(<vscale x 4 x i1> %k, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) nounwind {
  %p = fmul contract <vscale x 4 x float> %b, %c
  %s = fadd contract <vscale x 4 x float> %p, %a
  %r = select <vscale x 4 x i1> %k, <vscale x 4 x float> %s, <vscale x 4 x float> %a
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}identity:
; CHECK-NEXT:  fadd z0.s, p0/m, z0.s, z1.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @identity(<vscale x 4 x i1> %k, <vscale x 4 x float> %a, <vscale x 4 x float> %b) nounwind {
  %s = select <vscale x 4 x i1> %k, <vscale x 4 x float> %b, <vscale x 4 x float> splat (float -0.0)
  %r = fadd <vscale x 4 x float> %a, %s
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}merged_conversion:
; CHECK-NEXT:  scvtf z0.s, p0/m, z1.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @merged_conversion(<vscale x 4 x i1> %k, <vscale x 4 x float> %a, <vscale x 4 x i32> %n) nounwind {
  %s = sitofp <vscale x 4 x i32> %n to <vscale x 4 x float>
  %r = select <vscale x 4 x i1> %k, <vscale x 4 x float> %s, <vscale x 4 x float> %a
  ret <vscale x 4 x float> %r
}

; Adding +0 would turn -0 into +0.

; CHECK-LABEL: {{^}}no_identity:
; CHECK:       fadd z0.s, z0.s, z
define <vscale x 4 x float> @no_identity(<vscale x 4 x i1> %k, <vscale x 4 x float> %a, <vscale x 4 x float> %b) nounwind {
  %s = select <vscale x 4 x i1> %k, <vscale x 4 x float> %b, <vscale x 4 x float> zeroinitializer
  %r = fadd <vscale x 4 x float> %a, %s
  ret <vscale x 4 x float> %r
}

; CHECK-LABEL: {{^}}governed:
; CHECK-NEXT:  fcmlt p0.s, p0/z, z0.s, #0.0
; CHECK-NEXT:  ret
define <vscale x 4 x i1> @governed(<vscale x 4 x i1> %k, <vscale x 4 x float> %a) nounwind {
  %c = fcmp olt <vscale x 4 x float> %a, zeroinitializer
  %r = and <vscale x 4 x i1> %k, %c
  ret <vscale x 4 x i1> %r
}

; CHECK-LABEL: {{^}}unpacked:
; CHECK-NEXT:  ptrue p0.d
; CHECK-NEXT:  scvtf z0.d, p0/m, z0.s
; CHECK-NEXT:  ret
define <vscale x 2 x double> @unpacked(<vscale x 2 x i32> %a) nounwind {
  %r = sitofp <vscale x 2 x i32> %a to <vscale x 2 x double>
  ret <vscale x 2 x double> %r
}

; Each input is made quiet first.

; CHECK-LABEL: {{^}}least:
; CHECK-NEXT:  ptrue
; CHECK-NEXT:  fminnm
; CHECK-NEXT:  fminnm
; CHECK-NEXT:  fminnm
; CHECK-NEXT:  ret
define <vscale x 4 x float> @least(<vscale x 4 x float> %a, <vscale x 4 x float> %b) nounwind {
  %r = call <vscale x 4 x float> @llvm.minimumnum(<vscale x 4 x float> %a, <vscale x 4 x float> %b)
  ret <vscale x 4 x float> %r
}

; Even lanes are widened by a shift, and odd ones by a mask.

; CHECK-LABEL: {{^}}bfloat_sum:
; CHECK-NEXT:  lsl
; CHECK-NEXT:  and
; CHECK-NEXT:  lsl
; CHECK-NEXT:  and
; CHECK-NEXT:  fadd
; CHECK-NEXT:  fadd
; CHECK-NEXT:  ptrue
; CHECK-NEXT:  bfcvt z0.h
; CHECK-NEXT:  bfcvtnt z0.h
; CHECK-NEXT:  ret
define <vscale x 8 x bfloat> @bfloat_sum(<vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b) nounwind {
  %r = fadd <vscale x 8 x bfloat> %a, %b
  ret <vscale x 8 x bfloat> %r
}

; CHECK-LABEL: {{^}}bfloat_floor:
; CHECK-NOT:   bfcvt
; CHECK:       trn2 z0.h
; CHECK-NEXT:  ret
define <vscale x 8 x bfloat> @bfloat_floor(<vscale x 8 x bfloat> %a) nounwind {
  %r = call <vscale x 8 x bfloat> @llvm.floor(<vscale x 8 x bfloat> %a)
  ret <vscale x 8 x bfloat> %r
}

; CHECK-LABEL: {{^}}scale:
; CHECK-NEXT:  ptrue
; CHECK-NEXT:  fscale z0.s, p0/m, z0.s, z1.s
; CHECK-NEXT:  ret
define <vscale x 4 x float> @scale(<vscale x 4 x float> %a, <vscale x 4 x i32> %n) nounwind {
  %r = call <vscale x 4 x float> @llvm.ldexp(<vscale x 4 x float> %a, <vscale x 4 x i32> %n)
  ret <vscale x 4 x float> %r
}
