; Cycles follow each function's CPU. A call adds ten, and a loop over lanes
; runs once for each lane at the least vector length.
;
; RUN: riffle-llc -print-cost-model %s | FileCheck %s --check-prefix=THROUGHPUT
; RUN: riffle-llc -print-cost-model -cost-kind=latency %s \
; RUN:   | FileCheck %s --check-prefix=LATENCY
; RUN: riffle-llc -print-cost-model -cost-kind=size-latency %s \
; RUN:   | FileCheck %s --check-prefix=LATENCY
; RUN: not riffle-llc -print-cost-model -cost-kind=speed %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=KIND

; KIND: Cannot find option named 'speed'

; LATENCY-LABEL: function 'on_v2':
; LATENCY-NEXT:  cost of 3 for
define double @on_v2(double %a, double %b) "target-cpu"="neoverse-v2" {
  %r = fmul double %a, %b
  ret double %r
}

; LATENCY-LABEL: function 'on_a64fx':
; LATENCY-NEXT:  cost of 9 for
define double @on_a64fx(double %a, double %b) "target-cpu"="a64fx" {
  %r = fmul double %a, %b
  ret double %r
}

; THROUGHPUT-LABEL: function 'call':
; THROUGHPUT-NEXT:  cost of 11 for
define double @call(double %a) "target-cpu"="neoverse-v2" {
  %r = call double @llvm.sin(double %a)
  ret double %r
}

; THROUGHPUT-LABEL: function 'four_lanes':
; THROUGHPUT-NEXT:  cost of {{[4-9][0-9]}} for
; THROUGHPUT-LABEL: function 'sixty_four_lanes':
; THROUGHPUT-NEXT:  cost of {{(6[4-9]|[7-9][0-9])[0-9]}} for
define void @four_lanes() "target-cpu"="neoverse-v2" {
  call <vscale x 4 x float> @llvm.sin(<vscale x 4 x float> undef)
  ret void
}
define void @sixty_four_lanes() "target-cpu"="neoverse-v2" vscale_range(16) {
  call <vscale x 4 x float> @llvm.sin(<vscale x 4 x float> undef)
  ret void
}

; The model of the A64FX knows no SVE2, but this compiles.
; LATENCY-LABEL: function 'unmodelled':
; LATENCY-NEXT:  cost of 1 for
define void @unmodelled() "target-cpu"="a64fx" "target-features"="+sve2" {
  mul <vscale x 4 x i32> undef, undef
  ret void
}
