; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

; Neon has no masked store, so SVE does it in the low 128 bits.
; CHECK-LABEL: {{^}}integers:
; CHECK-NEXT: ptrue [[ALL:p[0-7]]].h, vl8
; CHECK-NEXT: cmpgt [[ON:p[0-7]]].h, [[ALL]]/z, z1.h, #0
; CHECK-NEXT: st1h { z0.h }, [[ON]], [x0]
define void @integers(<8 x bfloat> %v, <8 x i16> %k, ptr %p) nounwind {
  %on = icmp sgt <8 x i16> %k, zeroinitializer
  call void @llvm.masked.store(<8 x bfloat> %v, ptr align 2 %p, <8 x i1> %on)
  ret void
}

; What lies above the Neon register must raise no exception.
; CHECK-LABEL: {{^}}floats:
; CHECK: fcmgt v
; CHECK: cmpne
define void @floats(<4 x float> %v, <4 x float> %k, ptr %p) nounwind {
  %on = fcmp ogt <4 x float> %k, zeroinitializer
  call void @llvm.masked.store(<4 x float> %v, ptr align 4 %p, <4 x i1> %on)
  ret void
}
