; RUN: split-file %s %t
; DEFINE: %{refuse} = not riffle-llc -mtriple=aarch64-linux-gnu -o %t/out.s
; RUN: %{refuse} -mattr=+sve %t/long.ll 2>&1 | FileCheck %s -check-prefix=LONG
; RUN: %{refuse} -mattr=+sve %t/wide.ll 2>&1 | FileCheck %s -check-prefix=WIDE
; RUN: %{refuse} %t/no-sve.ll 2>&1 | FileCheck %s -check-prefix=NO-SVE
; RUN: %{refuse} %t/matrix.ll 2>&1 | FileCheck %s -check-prefix=MATRIX
; RUN: not test -e %t/out.s
; RUN: riffle-llc -mtriple=aarch64-linux-gnu %t/longest.ll -o %t/longest.s

;--- long.ll
; LONG: in function 'f': the type <4000000000 x i64> is past the limit of 32768 lanes
; LONG-SAME: use a loop over smaller vectors
define void @f(ptr %p) {
  store <4000000000 x i64> zeroinitializer, ptr %p, align 8
  ret void
}

;--- wide.ll
; WIDE: in function 'f': the type <vscale x 16385 x i128> is past the limit
define void @f(<vscale x 16385 x i128> %v) {
  ret void
}

;--- longest.ll
define void @f(ptr %p) {
  store <32768 x i8> zeroinitializer, ptr %p
  ret void
}

;--- no-sve.ll
; NO-SVE: in function 'f': the type <vscale x 4 x i32> needs SVE; add +sve
define void @f(ptr %p) {
  %v = load <vscale x 4 x i32>, ptr %p
  %w = add <vscale x 4 x i32> %v, %v
  store <vscale x 4 x i32> %w, ptr %p
  ret void
}

;--- matrix.ll
; MATRIX: in function 'f': {{.*}}llvm.matrix.transpose{{.*}} expand it in the IR first
define <4 x float> @f(<4 x float> %m) {
  %t = call <4 x float> @llvm.matrix.transpose(<4 x float> %m, i32 2, i32 2)
  ret <4 x float> %t
}
