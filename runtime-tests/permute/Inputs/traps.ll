; The parts of traps.c that C cannot say.

define <vscale x 16 x i1> @reverse_words_of_mask(<vscale x 16 x i1> %p) {
  %words = call <vscale x 4 x i1> @llvm.aarch64.sve.convert.from.svbool(<vscale x 16 x i1> %p)
  %mirror = call <vscale x 4 x i1> @llvm.vector.reverse(<vscale x 4 x i1> %words)
  %r = call <vscale x 16 x i1> @llvm.aarch64.sve.convert.to.svbool(<vscale x 4 x i1> %mirror)
  ret <vscale x 16 x i1> %r
}

define i32 @last_of_word_mask_under_byte_mask(i64 %n) {
  %words = call <vscale x 4 x i1> @llvm.aarch64.sve.whilelt(i64 0, i64 %n)
  %bytes = call <vscale x 16 x i1> @llvm.aarch64.sve.convert.to.svbool(<vscale x 4 x i1> %words)
  %last = call i1 @llvm.aarch64.sve.ptest.last(<vscale x 16 x i1> splat (i1 true), <vscale x 16 x i1> %bytes)
  %r = zext i1 %last to i32
  ret i32 %r
}

; The zip moves doublewords, the sum adds words, and the cast moves data.
define void @unpacked_floats_as_halves(ptr %a, ptr %b, ptr %out) {
  %x = load <vscale x 2 x float>, ptr %a, align 4
  %y = load <vscale x 2 x float>, ptr %b, align 4
  %zipped = call <vscale x 2 x float> @llvm.aarch64.sve.zip1(<vscale x 2 x float> %x, <vscale x 2 x float> %y)
  %twice = fadd <vscale x 2 x float> %zipped, %zipped
  %halves = bitcast <vscale x 2 x float> %twice to <vscale x 4 x half>
  %once = call <vscale x 4 x half> @llvm.aarch64.sve.trn1(<vscale x 4 x half> %halves, <vscale x 4 x half> %halves)
  %other = call <vscale x 4 x half> @llvm.aarch64.sve.trn2(<vscale x 4 x half> %halves, <vscale x 4 x half> %halves)
  %r = call <vscale x 4 x half> @llvm.aarch64.sve.trn1(<vscale x 4 x half> %once, <vscale x 4 x half> %other)
  store <vscale x 4 x half> %r, ptr %out, align 2
  ret void
}

define <vscale x 4 x i32> @splice_right_by_all_that_is_sure(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b) {
  %r = call <vscale x 4 x i32> @llvm.vector.splice.right(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b, i32 4)
  ret <vscale x 4 x i32> %r
}
