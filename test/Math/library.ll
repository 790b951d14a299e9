; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s --check-prefixes=ALL,LIBM
; RUN: riffle-llc -mattr=+sve -vector-library=sleefgnuabi %s -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL,GNU,SLEEF
; RUN: riffle-llc -mattr=+sve -vector-library=LIBMVEC %s -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL,GNU,MVEC
; RUN: riffle-llc -mattr=+sve -vector-library=ArmPL %s -o - \
; RUN:   | FileCheck %s --check-prefixes=ALL,ARMPL

; ALL-LABEL: packed:
; LIBM:      bl exp2
; GNU:       ptrue p0.d
; GNU-NEXT:  b _ZGVsMxv_exp2
; ARMPL:     armpl_svexp2_f64_x
define <vscale x 2 x double> @packed(<vscale x 2 x double> %a) nounwind {
  %r = tail call <vscale x 2 x double> @llvm.exp2(<vscale x 2 x double> %a)
  ret <vscale x 2 x double> %r
}

; The lanes in between are inactive.
; ALL-LABEL: unpacked:
; LIBM:      bl logf
; GNU:       ptrue p0.d
; GNU-NEXT:  bl _ZGVsMxv_logf
; ARMPL:     armpl_svlog_f32_x
define <vscale x 2 x float> @unpacked(<vscale x 2 x float> %a) nounwind {
  %r = call <vscale x 2 x float> @llvm.log(<vscale x 2 x float> %a)
  ret <vscale x 2 x float> %r
}

; ALL-LABEL:   bfloats:
; LIBM:        bl tanhf
; GNU-COUNT-2: bl _ZGVsMxv_tanhf
define <vscale x 8 x bfloat> @bfloats(<vscale x 8 x bfloat> %a) nounwind {
  %r = call <vscale x 8 x bfloat> @llvm.tanh(<vscale x 8 x bfloat> %a)
  ret <vscale x 8 x bfloat> %r
}

; ALL-LABEL:    fixed:
; LIBM-COUNT-4: bl powf
; GNU:          _ZGVnN4vv_powf
; ARMPL:        armpl_vpowq_f32
define <4 x float> @fixed(<4 x float> %a, <4 x float> %b) nounwind {
  %r = call <4 x float> @llvm.pow(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %r
}

; glibc has no vector sincos.
; ALL-LABEL: both:
; LIBM:      bl sincosf
; SLEEF:     bl _ZGVsNxvl4l4_sincosf
; MVEC:      bl _ZGVsMxv_sinf
; MVEC:      bl _ZGVsMxv_cosf
; ARMPL:     bl armpl_svsincos_f32_x
define { <vscale x 4 x float>, <vscale x 4 x float> } @both(<vscale x 4 x float> %a) nounwind {
  %r = call { <vscale x 4 x float>, <vscale x 4 x float> } @llvm.sincos(<vscale x 4 x float> %a)
  ret { <vscale x 4 x float>, <vscale x 4 x float> } %r
}

; Nor has it a vector fmod.
; ALL-LABEL: remainder:
; SLEEF:     _ZGVsMxvv_fmod
; MVEC:      bl fmod
define <vscale x 2 x double> @remainder(<vscale x 2 x double> %a, <vscale x 2 x double> %b) nounwind {
  %r = frem <vscale x 2 x double> %a, %b
  ret <vscale x 2 x double> %r
}

; A half must be narrowed after the call.
; ALL-LABEL: last_double:
; ALL-NEXT:  b sin
; ALL-LABEL: last_half:
; ALL:       bl sinf
define double @last_double(double %a) nounwind {
  %r = tail call double @llvm.sin(double %a)
  ret double %r
}
define half @last_half(half %a) nounwind {
  %r = tail call half @llvm.sin(half %a)
  ret half %r
}
