; Every kind of instruction has a cost, unless it does not compile.
;
; RUN: riffle-llc -print-cost-model -cost-kind=code-size -mattr=+sve %s \
; RUN:   | tee %t | FileCheck %s
; RUN: opt -load-pass-plugin=%plugin -passes='print<riffle-cost-model>' \
; RUN:   -mtriple=aarch64-linux-gnu -mattr=+sve -cost-kind=code-size \
; RUN:   -disable-output %s 2>&1 | diff %t -
; RUN: riffle-llc -print-cost-model -cost-kind=all %s \
; RUN:   | FileCheck %s --check-prefix=NO-SVE

@global = dso_local global i32 0

; CHECK-LABEL: Printing analysis 'Cost Model Analysis' for function 'operands':
; CHECK-NEXT:  Cost Model: Found an estimated cost of 1 for instruction: %small = add i32 %a, 7
; CHECK-NEXT:  cost of 3 for instruction: %large
; CHECK-NEXT:  cost of 1 for instruction: %unknown
; CHECK-NEXT:  cost of 0 for instruction: %free
; CHECK-NEXT:  cost of 2 for instruction: %loaded
; CHECK-NEXT:  cost of 1 for instruction: store
; CHECK-NEXT:  cost of 1 for instruction: ret
define i32 @operands(i32 %a, i64 %b, ptr %p) sspreq "frame-pointer"="all" {
  %small = add i32 %a, 7
  %large = add i32 %a, 305419896
  %unknown = sub i32 undef, undef
  %free = trunc i64 %b to i32
  %loaded = load i32, ptr @global
  store i32 %a, ptr %p
  ret i32 %small
}

; CHECK-LABEL: function 'control':
; CHECK-NEXT:  cost of 0 for instruction: br label
; CHECK-NEXT:  cost of 0 for instruction: %i = phi
; CHECK-NEXT:  cost of 3 for instruction: invoke
; CHECK-NEXT:  to label
; CHECK-NEXT:  cost of {{[12]}} for instruction: br i1
; CHECK-NEXT:  cost of 0 for instruction: %pad = landingpad
; CHECK-NEXT:  cleanup
; CHECK-NEXT:  cost of {{[1-9]}} for instruction: resume
define void @control(i1 %again) personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %next ]
  invoke void @callee() to label %next unwind label %failed
next:
  br i1 %again, label %loop, label %done
failed:
  %pad = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %pad
done:
  ret void
}

; CHECK-LABEL:  function 'validity':
; CHECK-NEXT:   cost of 1 for instruction: %zip
; CHECK-NEXT:   Cost Model: Invalid cost for instruction: %table
; CHECK-NEXT:   Cost Model: Invalid cost for instruction: %huge
; CHECK-NEXT:   cost of {{[0-9]+}} for instruction: %remainder
; NO-SVE-LABEL: function 'validity':
; NO-SVE-NEXT:  Cost Model: Found costs of Invalid for: %zip
define void @validity(<vscale x 4 x i32> %a, <vscale x 1 x double> %b) {
  %zip = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a)
  %table = call <vscale x 4 x i32> @llvm.aarch64.sve.tbx(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, <vscale x 4 x i32> %a)
  %huge = add <1000000 x i32> undef, undef
  %remainder = frem <vscale x 1 x double> %b, %b
  ret void
}

declare void @callee()
declare i32 @personality(...)
