; The costs of ceil, floor and copysign at each width, on each CPU.
;
; RUN: riffle-llc -print-cost-model -cost-kind=all -mcpu=neoverse-v1 %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,V1
; RUN: riffle-llc -print-cost-model -cost-kind=all -mcpu=neoverse-v2 %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,V2
; RUN: riffle-llc -print-cost-model -cost-kind=all -mcpu=a64fx %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,A64FX

; CHECK-LABEL: function 'ceil':
define void @ceil() {
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call half @llvm.ceil(half undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <1 x half> @llvm.ceil(<1 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <2 x half> @llvm.ceil(<2 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <4 x half> @llvm.ceil(<4 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:1 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <8 x half> @llvm.ceil(<8 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:2 Lat:7 SizeLat:7 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  call <16 x half> @llvm.ceil(<16 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 1 x half> @llvm.ceil(<vscale x 1 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 2 x half> @llvm.ceil(<vscale x 2 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 4 x half> @llvm.ceil(<vscale x 4 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 8 x half> @llvm.ceil(<vscale x 8 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:3 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:12 SizeLat:12 for
  call <vscale x 16 x half> @llvm.ceil(<vscale x 16 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call float @llvm.ceil(float undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <1 x float> @llvm.ceil(<1 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <2 x float> @llvm.ceil(<2 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <4 x float> @llvm.ceil(<4 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <8 x float> @llvm.ceil(<8 x float> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:4 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:4 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:4 Lat:10 SizeLat:10 for
  call <16 x float> @llvm.ceil(<16 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 1 x float> @llvm.ceil(<vscale x 1 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 2 x float> @llvm.ceil(<vscale x 2 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 4 x float> @llvm.ceil(<vscale x 4 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:7 SizeLat:7 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:3 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:12 SizeLat:12 for
  call <vscale x 8 x float> @llvm.ceil(<vscale x 8 x float> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:5 Lat:9 SizeLat:9 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:5 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:5 Lat:13 SizeLat:13 for
  call <vscale x 16 x float> @llvm.ceil(<vscale x 16 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call double @llvm.ceil(double undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <1 x double> @llvm.ceil(<1 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <2 x double> @llvm.ceil(<2 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <4 x double> @llvm.ceil(<4 x double> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:4 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:4 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:4 Lat:10 SizeLat:10 for
  call <8 x double> @llvm.ceil(<8 x double> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:8 Lat:6 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:8 Lat:6 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:8 Lat:12 SizeLat:12 for
  call <16 x double> @llvm.ceil(<16 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 1 x double> @llvm.ceil(<vscale x 1 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 2 x double> @llvm.ceil(<vscale x 2 x double> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:5 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:12 SizeLat:12 for
  call <vscale x 4 x double> @llvm.ceil(<vscale x 4 x double> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:5 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:5 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:5 Lat:13 SizeLat:13 for
  call <vscale x 8 x double> @llvm.ceil(<vscale x 8 x double> undef)
  ; V1-NEXT:    costs of RThru:8 CodeSize:9 Lat:12 SizeLat:12 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:9 Lat:8 SizeLat:9 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:9 Lat:15 SizeLat:15 for
  call <vscale x 16 x double> @llvm.ceil(<vscale x 16 x double> undef)
  ret void
}

; CHECK-LABEL: function 'floor':
define void @floor() {
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call half @llvm.floor(half undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <1 x half> @llvm.floor(<1 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <2 x half> @llvm.floor(<2 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <4 x half> @llvm.floor(<4 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:1 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  call <8 x half> @llvm.floor(<8 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:2 Lat:7 SizeLat:7 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  call <16 x half> @llvm.floor(<16 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 1 x half> @llvm.floor(<vscale x 1 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 2 x half> @llvm.floor(<vscale x 2 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 4 x half> @llvm.floor(<vscale x 4 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 8 x half> @llvm.floor(<vscale x 8 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:3 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:12 SizeLat:12 for
  call <vscale x 16 x half> @llvm.floor(<vscale x 16 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call float @llvm.floor(float undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <1 x float> @llvm.floor(<1 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <2 x float> @llvm.floor(<2 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <4 x float> @llvm.floor(<4 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <8 x float> @llvm.floor(<8 x float> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:4 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:4 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:4 Lat:10 SizeLat:10 for
  call <16 x float> @llvm.floor(<16 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 1 x float> @llvm.floor(<vscale x 1 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 2 x float> @llvm.floor(<vscale x 2 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 4 x float> @llvm.floor(<vscale x 4 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:7 SizeLat:7 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:3 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:12 SizeLat:12 for
  call <vscale x 8 x float> @llvm.floor(<vscale x 8 x float> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:5 Lat:9 SizeLat:9 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:5 Lat:8 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:5 Lat:13 SizeLat:13 for
  call <vscale x 16 x float> @llvm.floor(<vscale x 16 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call double @llvm.floor(double undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <1 x double> @llvm.floor(<1 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:1 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:1 Lat:9 SizeLat:9 for
  call <2 x double> @llvm.floor(<2 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:3 SizeLat:3 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:3 SizeLat:3 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <4 x double> @llvm.floor(<4 x double> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:4 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:4 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:4 Lat:10 SizeLat:10 for
  call <8 x double> @llvm.floor(<8 x double> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:8 Lat:6 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:8 Lat:6 SizeLat:8 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:8 Lat:12 SizeLat:12 for
  call <16 x double> @llvm.floor(<16 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 1 x double> @llvm.floor(<vscale x 1 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:5 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:12 SizeLat:12 for
  call <vscale x 2 x double> @llvm.floor(<vscale x 2 x double> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:6 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:5 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:12 SizeLat:12 for
  call <vscale x 4 x double> @llvm.floor(<vscale x 4 x double> undef)
  ; V1-NEXT:    costs of RThru:4 CodeSize:5 Lat:8 SizeLat:8 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:5 Lat:6 SizeLat:6 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:5 Lat:13 SizeLat:13 for
  call <vscale x 8 x double> @llvm.floor(<vscale x 8 x double> undef)
  ; V1-NEXT:    costs of RThru:8 CodeSize:9 Lat:12 SizeLat:12 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:9 Lat:8 SizeLat:9 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:9 Lat:15 SizeLat:15 for
  call <vscale x 16 x double> @llvm.floor(<vscale x 16 x double> undef)
  ret void
}

; CHECK-LABEL: function 'copysign':
define void @copysign() {
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call half @llvm.copysign(half undef, half undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <1 x half> @llvm.copysign(<1 x half> undef, <1 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <2 x half> @llvm.copysign(<2 x half> undef, <2 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <4 x half> @llvm.copysign(<4 x half> undef, <4 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <8 x half> @llvm.copysign(<8 x half> undef, <8 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <16 x half> @llvm.copysign(<16 x half> undef, <16 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 1 x half> @llvm.copysign(<vscale x 1 x half> undef, <vscale x 1 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 2 x half> @llvm.copysign(<vscale x 2 x half> undef, <vscale x 2 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 4 x half> @llvm.copysign(<vscale x 4 x half> undef, <vscale x 4 x half> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 8 x half> @llvm.copysign(<vscale x 8 x half> undef, <vscale x 8 x half> undef)
  ; V1-NEXT:    costs of RThru:3 CodeSize:6 Lat:5 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:6 Lat:11 SizeLat:11 for
  call <vscale x 16 x half> @llvm.copysign(<vscale x 16 x half> undef, <vscale x 16 x half> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call float @llvm.copysign(float undef, float undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <1 x float> @llvm.copysign(<1 x float> undef, <1 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <2 x float> @llvm.copysign(<2 x float> undef, <2 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <4 x float> @llvm.copysign(<4 x float> undef, <4 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <8 x float> @llvm.copysign(<8 x float> undef, <8 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:5 Lat:4 SizeLat:5 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:5 Lat:4 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:3 CodeSize:5 Lat:10 SizeLat:10 for
  call <16 x float> @llvm.copysign(<16 x float> undef, <16 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 1 x float> @llvm.copysign(<vscale x 1 x float> undef, <vscale x 1 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 2 x float> @llvm.copysign(<vscale x 2 x float> undef, <vscale x 2 x float> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 4 x float> @llvm.copysign(<vscale x 4 x float> undef, <vscale x 4 x float> undef)
  ; V1-NEXT:    costs of RThru:3 CodeSize:6 Lat:5 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:6 Lat:11 SizeLat:11 for
  call <vscale x 8 x float> @llvm.copysign(<vscale x 8 x float> undef, <vscale x 8 x float> undef)
  ; V1-NEXT:    costs of RThru:6 CodeSize:12 Lat:8 SizeLat:12 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:5 Lat:4 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:8 CodeSize:12 Lat:15 SizeLat:15 for
  call <vscale x 16 x float> @llvm.copysign(<vscale x 16 x float> undef, <vscale x 16 x float> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call double @llvm.copysign(double undef, double undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <1 x double> @llvm.copysign(<1 x double> undef, <1 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:2 Lat:9 SizeLat:9 for
  call <2 x double> @llvm.copysign(<2 x double> undef, <2 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:1 CodeSize:3 Lat:9 SizeLat:9 for
  call <4 x double> @llvm.copysign(<4 x double> undef, <4 x double> undef)
  ; V1-NEXT:    costs of RThru:1 CodeSize:5 Lat:4 SizeLat:5 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:5 Lat:4 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:5 Lat:10 SizeLat:10 for
  call <8 x double> @llvm.copysign(<8 x double> undef, <8 x double> undef)
  ; V1-NEXT:    costs of RThru:3 CodeSize:13 Lat:10 SizeLat:13 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:13 Lat:10 SizeLat:13 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:13 Lat:14 SizeLat:14 for
  call <16 x double> @llvm.copysign(<16 x double> undef, <16 x double> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 1 x double> @llvm.copysign(<vscale x 1 x double> undef, <vscale x 1 x double> undef)
  ; V1-NEXT:    costs of RThru:2 CodeSize:3 Lat:4 SizeLat:4 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:2 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:2 CodeSize:3 Lat:9 SizeLat:9 for
  call <vscale x 2 x double> @llvm.copysign(<vscale x 2 x double> undef, <vscale x 2 x double> undef)
  ; V1-NEXT:    costs of RThru:3 CodeSize:6 Lat:5 SizeLat:6 for
  ; V2-NEXT:    costs of RThru:1 CodeSize:3 Lat:4 SizeLat:4 for
  ; A64FX-NEXT: costs of RThru:4 CodeSize:6 Lat:11 SizeLat:11 for
  call <vscale x 4 x double> @llvm.copysign(<vscale x 4 x double> undef, <vscale x 4 x double> undef)
  ; V1-NEXT:    costs of RThru:6 CodeSize:12 Lat:8 SizeLat:12 for
  ; V2-NEXT:    costs of RThru:2 CodeSize:5 Lat:4 SizeLat:5 for
  ; A64FX-NEXT: costs of RThru:8 CodeSize:12 Lat:15 SizeLat:15 for
  call <vscale x 8 x double> @llvm.copysign(<vscale x 8 x double> undef, <vscale x 8 x double> undef)
  ; V1-NEXT:    costs of RThru:12 CodeSize:32 Lat:15 SizeLat:32 for
  ; V2-NEXT:    costs of RThru:4 CodeSize:21 Lat:10 SizeLat:21 for
  ; A64FX-NEXT: costs of RThru:16 CodeSize:32 Lat:26 SizeLat:32 for
  call <vscale x 16 x double> @llvm.copysign(<vscale x 16 x double> undef, <vscale x 16 x double> undef)
  ret void
}
