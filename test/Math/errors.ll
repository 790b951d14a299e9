; RUN: split-file %s %t
; RUN: not riffle-llc %t/ldexp.ll -o - 2>&1 | FileCheck %s --check-prefix=LDEXP
; RUN: not riffle-llc %t/powi.ll -o - 2>&1 | FileCheck %s --check-prefix=POWI
; RUN: not riffle-llc %t/away.ll -o - 2>&1 | FileCheck %s --check-prefix=AWAY

; AWAY:  in function 'f': AArch64 cannot narrow with round.tonearestaway; give
; LDEXP: in function 'f': an exponent has over 64 bits; truncate it to i32
; POWI:  in function 'f': the exponent of llvm.powi has over 32 bits; truncate

;--- ldexp.ll
define double @f(double %a, i128 %n) {
  %r = call double @llvm.ldexp(double %a, i128 %n)
  ret double %r
}

;--- powi.ll
define double @f(double %a, i64 %n) {
  %r = call double @llvm.powi(double %a, i64 %n)
  ret double %r
}

;--- away.ll
define half @f(float %a) {
  %r = call half @llvm.fptrunc.round(float %a, metadata !"round.tonearestaway")
  ret half %r
}
