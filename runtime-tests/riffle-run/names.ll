; Text from Windows, an unusual path, and symbols that need quotes.
; RUN: rm -rf %t && mkdir -p '%t/café au lait' && cd '%t/café au lait'
; RUN: printf '\357\273\277' > 'ä b.ll' && sed 's/$/\r/' %s >> 'ä b.ll'
; RUN: env 'TMPDIR=%t/café au lait' riffle-run 'ä b.ll' | FileCheck %s

; CHECK:      a "b" é//.size: agrees with llc
; CHECK-NEXT: rev z0.s, z0.s
; CHECK-NEXT: ret
; CHECK-NEXT: 128 bits: a3 a2 a1 a0
define <vscale x 4 x i32> @"a \22b\22 é//.size"(<vscale x 4 x i32> %a) {
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %a)
  ret <vscale x 4 x i32> %r
}
