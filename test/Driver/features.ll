; A function's own CPU overrides -mcpu, and -mattr overrides its features.
; RUN: riffle-llc %s -o - | FileCheck %s --check-prefixes=CHECK,PLAIN,ON
; RUN: riffle-llc -mcpu=neoverse-v2 %s -o - | FileCheck %s --check-prefixes=CHECK,CPU,ON
; RUN: riffle-llc -mattr=-lse %s -o - | FileCheck %s --check-prefixes=CHECK,PLAIN,OFF
; RUN: riffle-llc -mattr=+sve -aarch64-sve-vector-bits-min=512 \
; RUN:   -aarch64-sve-vector-bits-max=512 %s -o - | FileCheck %s --check-prefix=BITS

; The assembly says what it needs.
; RUN: riffle-llc -mcpu=neoverse-v2 %s -o - | llvm-mc -triple=aarch64 -o /dev/null
; RUN: riffle-llc -mcpu=a64fx %s -o - | llvm-mc -triple=aarch64 -o /dev/null
; RUN: riffle-llc -mcpu=olympus %s -o - | llvm-mc -triple=aarch64 -o /dev/null

; CHECK-LABEL: inherits:
; PLAIN:       ldxr
; CPU:         swp
define void @inherits(ptr %p) {
  atomicrmw xchg ptr %p, i64 1 monotonic
  ret void
}

; CHECK-LABEL: own_cpu:
; CHECK:       ldxr
define void @own_cpu(ptr %p) "target-cpu"="cortex-a53" {
  atomicrmw xchg ptr %p, i64 1 monotonic
  ret void
}

; CHECK-LABEL: own_features:
; ON:          swp
; OFF:         ldxr
define void @own_features(ptr %p) "target-features"="+lse" {
  atomicrmw xchg ptr %p, i64 1 monotonic
  ret void
}

; BITS-LABEL: length_from_options:
; BITS:       mov {{[wx]}}0, #4
define i64 @length_from_options() "target-features"="+sve" {
  %v = call i64 @llvm.vscale()
  ret i64 %v
}

; BITS-LABEL: own_length:
; BITS:       mov {{[wx]}}0, #2
define i64 @own_length() vscale_range(2,2) "target-features"="+sve" {
  %v = call i64 @llvm.vscale()
  ret i64 %v
}
