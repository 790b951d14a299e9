; A difference names the function, the length, the lane and the inputs.
;
; RUN: not riffle-run --llc %S/Inputs/faulty-llc --seed=5 %s 2>&1 | FileCheck %s

; CHECK:      weave: MISMATCH at 128 bits, lane 2 of the result is 18, but llc's is 19
; CHECK-NEXT:   Riffle: 17 21 18 22
; CHECK-NEXT:   llc:    17 21 19 23
; CHECK-NEXT:   %a = 17 18 19 20
; CHECK-NEXT:   %b = 21 22 23 24
define <vscale x 4 x i32> @weave(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.zip1(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b)
  ret <vscale x 4 x i32> %r
}

; zip1 and trn1 are the same on two lanes.
; CHECK:      weave_doubles: MISMATCH at 256 bits, lane 2
define <vscale x 2 x double> @weave_doubles(<vscale x 2 x double> %a, <vscale x 2 x double> %b) {
  %r = call <vscale x 2 x double> @llvm.aarch64.sve.zip1(<vscale x 2 x double> %a, <vscale x 2 x double> %b)
  ret <vscale x 2 x double> %r
}

; CHECK:      poke: MISMATCH at 128 bits, the bytes at %to + 16 are 07{{.*}}, but llc's are 09
define void @poke(ptr %from, ptr %to) {
  %at = getelementptr i8, ptr %to, i64 16
  store i8 7, ptr %at
  ret void
}

; CHECK:      sum: agrees
; CHECK:      1 agree, 3 differ, 0 skipped
; CHECK-NEXT: riffle-run: error: Riffle's code and llc's differ, with --seed=5
define i32 @sum(i32 %a, i32 %b) {
  %r = add i32 %a, %b
  ret i32 %r
}
