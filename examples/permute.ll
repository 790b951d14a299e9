; SVE's permutes on bfloat vectors. To compile them, run them at five vector
; lengths beside llc's code, and see where their lanes go:
;
;   scripts/run examples/permute.ll

target triple = "aarch64-unknown-linux-gnu"

; Interleaves the low halves.
define <vscale x 8 x bfloat> @weave(<vscale x 8 x bfloat> %a,
                                    <vscale x 8 x bfloat> %b) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(
      <vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b)
  ret <vscale x 8 x bfloat> %r
}

; Gathers the even lanes.
define <vscale x 8 x bfloat> @evens(<vscale x 8 x bfloat> %a,
                                    <vscale x 8 x bfloat> %b) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.uzp1(
      <vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b)
  ret <vscale x 8 x bfloat> %r
}

; Transposes pairs of lanes.
define <vscale x 8 x bfloat> @odd_pairs(<vscale x 8 x bfloat> %a,
                                        <vscale x 8 x bfloat> %b) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.trn2(
      <vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b)
  ret <vscale x 8 x bfloat> %r
}

; Reverses the lanes.
define <vscale x 8 x bfloat> @mirror(<vscale x 8 x bfloat> %a) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.rev.nxv8bf16(
      <vscale x 8 x bfloat> %a)
  ret <vscale x 8 x bfloat> %r
}

; A window that starts three lanes in.
define <vscale x 8 x bfloat> @slide(<vscale x 8 x bfloat> %a,
                                    <vscale x 8 x bfloat> %b) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.ext(
      <vscale x 8 x bfloat> %a,
      <vscale x 8 x bfloat> %b,
      i32 3)
  ret <vscale x 8 x bfloat> %r
}

; Repeats the first 128 bits.
define <vscale x 8 x bfloat> @first_quadword(<vscale x 8 x bfloat> %a) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.dupq.lane(
      <vscale x 8 x bfloat> %a, i64 0)
  ret <vscale x 8 x bfloat> %r
}

; From the first active lane of a to its last, and then b.
define <vscale x 8 x bfloat> @join(<vscale x 8 x i1> %p,
                                   <vscale x 8 x bfloat> %a,
                                   <vscale x 8 x bfloat> %b) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.splice(
      <vscale x 8 x i1> %p,
      <vscale x 8 x bfloat> %a,
      <vscale x 8 x bfloat> %b)
  ret <vscale x 8 x bfloat> %r
}

; An index past the end gives zero.
define <vscale x 8 x bfloat> @look_up(<vscale x 8 x bfloat> %a,
                                      <vscale x 8 x i16> %index) {
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.tbl(
      <vscale x 8 x bfloat> %a, <vscale x 8 x i16> %index)
  ret <vscale x 8 x bfloat> %r
}

; The last active lane, if there is one.
define bfloat @last_match(<vscale x 8 x i1> %p,
                          bfloat %fallback,
                          <vscale x 8 x bfloat> %a) {
  %r = call bfloat @llvm.aarch64.sve.clastb.n(
      <vscale x 8 x i1> %p,
      bfloat %fallback,
      <vscale x 8 x bfloat> %a)
  ret bfloat %r
}

; The planner sees that unzipping undoes zipping: no instruction is left.
define <vscale x 8 x bfloat> @weave_and_unweave(<vscale x 8 x bfloat> %a,
                                                <vscale x 8 x bfloat> %b) {
  %lo = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(
      <vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b)
  %hi = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip2(
      <vscale x 8 x bfloat> %a, <vscale x 8 x bfloat> %b)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.uzp1(
      <vscale x 8 x bfloat> %lo, <vscale x 8 x bfloat> %hi)
  ret <vscale x 8 x bfloat> %r
}

; Three reversals and a zip are one zip, with the sources exchanged.
define <vscale x 8 x bfloat> @weave_backwards(<vscale x 8 x bfloat> %a,
                                              <vscale x 8 x bfloat> %b) {
  %ra = call <vscale x 8 x bfloat> @llvm.aarch64.sve.rev.nxv8bf16(
      <vscale x 8 x bfloat> %a)
  %rb = call <vscale x 8 x bfloat> @llvm.aarch64.sve.rev.nxv8bf16(
      <vscale x 8 x bfloat> %b)
  %z = call <vscale x 8 x bfloat> @llvm.aarch64.sve.zip1(
      <vscale x 8 x bfloat> %ra, <vscale x 8 x bfloat> %rb)
  %r = call <vscale x 8 x bfloat> @llvm.aarch64.sve.rev.nxv8bf16(
      <vscale x 8 x bfloat> %z)
  ret <vscale x 8 x bfloat> %r
}
