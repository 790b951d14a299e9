; What riffle-run can call, and what it says of the rest.
;
; RUN: riffle-run --trials=4 %s | FileCheck %s

; CHECK: main: agrees with llc at 128, 256, 512, 1024, 2048 bits
define signext i8 @main(i1 zeroext %c, i128 %wide, i7 %odd, half %h) {
  %low = trunc i128 %wide to i8
  %other = sext i7 %odd to i8
  %r = select i1 %c, i8 %low, i8 %other
  ret i8 %r
}

; CHECK:      tuple: agrees
; CHECK:        128 bits: a0 b0
; CHECK-NEXT:             a1 b1
%pair = type {<vscale x 2 x i64>, <vscale x 2 x i64>}
define %pair @tuple(%pair %in) {
  %a = extractvalue %pair %in, 0
  %b = extractvalue %pair %in, 1
  %lo = call <vscale x 2 x i64> @llvm.aarch64.sve.zip1(<vscale x 2 x i64> %a, <vscale x 2 x i64> %b)
  %hi = call <vscale x 2 x i64> @llvm.aarch64.sve.zip2(<vscale x 2 x i64> %a, <vscale x 2 x i64> %b)
  %one = insertvalue %pair poison, <vscale x 2 x i64> %lo, 0
  %r = insertvalue %pair %one, <vscale x 2 x i64> %hi, 1
  ret %pair %r
}

; CHECK: masks: agrees with llc at 256, 512 bits
; CHECK:   256 bits: a1 b1 a3 b3{{$}}
define <vscale x 2 x i1> @masks(<vscale x 2 x i1> %p, <vscale x 2 x i1> %q) vscale_range(2,4) {
  %r = call <vscale x 2 x i1> @llvm.aarch64.sve.trn2(<vscale x 2 x i1> %p, <vscale x 2 x i1> %q)
  ret <vscale x 2 x i1> %r
}

; CHECK: across_widths: agrees
; CHECK:   128 bits: a3:a2 a1:a0{{$}}
define <vscale x 2 x i64> @across_widths(<vscale x 4 x i32> %a) {
  %m = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %a)
  %r = bitcast <vscale x 4 x i32> %m to <vscale x 2 x i64>
  ret <vscale x 2 x i64> %r
}

; The compilers fill the poison lanes differently.
; CHECK: with_poison: agrees with llc at {{.*}} bits, wherever the IR defines the result
; CHECK:   128 bits: a5 _ b1 _ a0 a0 b7 a2{{$}}
define <8 x i16> @with_poison(<8 x i16> %a, <8 x i16> %b) {
  %r = shufflevector <8 x i16> %a, <8 x i16> %b, <8 x i32> <i32 5, i32 poison, i32 9, i32 poison, i32 0, i32 0, i32 15, i32 2>
  ret <8 x i16> %r
}

; CHECK: scale: agrees
define void @scale(ptr %to, ptr %from, i64 %n, float %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %p = getelementptr float, ptr %from, i64 %i
  %q = getelementptr float, ptr %to, i64 %i
  %x = load float, ptr %p
  %y = call float @helper(float %x, float %k)
  store float %y, ptr %q
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-NEXT: helper: skipped: it is internal, and runs only through its callers
define internal float @helper(float %x, float %k) {
  %r = fmul float %x, %k
  ret float %r
}

; CHECK-NEXT: foreign: skipped: it needs @elsewhere, which the file does not define
declare i32 @elsewhere()
define i32 @foreign() {
  %r = call i32 @elsewhere()
  ret i32 %r
}

; CHECK-NEXT: nothing: skipped: it has no result and no pointer argument
define void @nothing(i32 %x) {
  ret void
}

; CHECK-NEXT: pointers: skipped: %p has the type <2 x ptr>, which riffle-run cannot handle
define <2 x ptr> @pointers(<2 x ptr> %p) {
  ret <2 x ptr> %p
}

; CHECK-NEXT: chase: skipped: on every input that was tried, llc's code reaches outside its memory
define i32 @chase(ptr %p) {
  %q = load ptr, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

; CHECK-NEXT: unpacked: skipped: llc's code for @llvm.aarch64.sve.lasta.nxv2f32 reads the padding
define float @unpacked(<vscale x 2 x i1> %p, <vscale x 2 x float> %a) {
  %r = call float @llvm.aarch64.sve.lasta(<vscale x 2 x i1> %p, <vscale x 2 x float> %a)
  ret float %r
}

; CHECK-NEXT: remainder: skipped: llc cannot compile it
; CHECK-NEXT: 6 agree, 0 differ, 7 skipped
define <vscale x 1 x i64> @remainder(<vscale x 1 x i64> %a, <vscale x 1 x i64> %b) {
  %r = srem <vscale x 1 x i64> %a, %b
  ret <vscale x 1 x i64> %r
}
