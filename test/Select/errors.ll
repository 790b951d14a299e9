; Why a node has no rule.
;
; RUN: split-file %s %t
; RUN: not riffle-llc -mattr=+sve %t/feature.ll -o - 2>&1 | FileCheck %s --check-prefix=FEATURE
; RUN: not riffle-llc -mattr=+sve %t/features.ll -o - 2>&1 | FileCheck %s --check-prefix=FEATURES
; RUN: not riffle-llc -mattr=+sve %t/range.ll -o - 2>&1 | FileCheck %s --check-prefix=RANGE
; RUN: not riffle-llc -mattr=+sve %t/rotation.ll -o - 2>&1 | FileCheck %s --check-prefix=ROTATION
; RUN: not riffle-llc -mattr=+sve %t/pattern.ll -o - 2>&1 | FileCheck %s --check-prefix=PATTERN
; RUN: not riffle-llc %t/variable.ll -o - 2>&1 | FileCheck %s --check-prefix=VARIABLE
; RUN: not riffle-llc -mattr=+sve2 %t/type.ll -o - 2>&1 | FileCheck %s --check-prefix=TYPE
; RUN: not riffle-llc -mattr=+sve %t/wide.ll -o - 2>&1 | FileCheck %s --check-prefix=WIDE
; RUN: not riffle-llc -mattr=+mte %t/unknown.ll -o - 2>&1 | FileCheck %s --check-prefix=UNKNOWN

;--- feature.ll
; FEATURE: halve{{.*}}'llvm.aarch64.sve.shadd.nxv4i32' needs a target feature that is not enabled; add -mattr=+sve2{{$}}
define <vscale x 4 x i32> @halve(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.shadd(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a, <vscale x 4 x i32> %a)
  ret <vscale x 4 x i32> %r
}

;--- features.ll
; FEATURES: add -mattr=+sve2,+sve-aes{{$}}
define <vscale x 16 x i8> @mix(<vscale x 16 x i8> %a) {
  %r = call <vscale x 16 x i8> @llvm.aarch64.sve.aesmc(<vscale x 16 x i8> %a)
  ret <vscale x 16 x i8> %r
}

;--- range.ll
; RANGE: 'llvm.aarch64.sve.fmul.lane.nxv4f32' has an immediate out of range: 4 must be from 0 to 3
define <vscale x 4 x float> @lane(<vscale x 4 x float> %a) {
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.fmul.lane(<vscale x 4 x float> %a, <vscale x 4 x float> %a, i32 4)
  ret <vscale x 4 x float> %r
}

;--- rotation.ll
; ROTATION: 180 must be from 90 to 270 in steps of 180
define <vscale x 4 x float> @turn(<vscale x 4 x i1> %p, <vscale x 4 x float> %a) {
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.fcadd(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %a, i32 180)
  ret <vscale x 4 x float> %r
}

;--- pattern.ll
; PATTERN: 'llvm.aarch64.sve.ptrue.nxv16i1' has an immediate out of range: 32 must be from 0 to 31
define <vscale x 16 x i1> @lanes() {
  %r = call <vscale x 16 x i1> @llvm.aarch64.sve.ptrue(i32 32)
  ret <vscale x 16 x i1> %r
}

;--- variable.ll
; VARIABLE: 'llvm.aarch64.hint' needs a constant from 0 to 127
define void @hint(i32 %n) {
  call void @llvm.aarch64.hint(i32 %n)
  ret void
}

;--- type.ll
; TYPE: 'llvm.aarch64.sve.pmul.nxv4i32' is not supported with these operands
define <vscale x 4 x i32> @words(<vscale x 4 x i32> %a) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.pmul(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a)
  ret <vscale x 4 x i32> %r
}

;--- wide.ll
; WIDE: takes only types that fill one register
define <vscale x 8 x i32> @two(<vscale x 8 x i32> %a) {
  %r = call <vscale x 8 x i32> @llvm.aarch64.sve.sqadd.x(<vscale x 8 x i32> %a, <vscale x 8 x i32> %a)
  ret <vscale x 8 x i32> %r
}

;--- unknown.ll
; UNKNOWN: 'llvm.aarch64.irg' is not supported
define ptr @tag(ptr %p) {
  %r = call ptr @llvm.aarch64.irg(ptr %p, i64 0)
  ret ptr %r
}
