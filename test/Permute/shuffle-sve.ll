; Shuffles of fixed-length vectors that lie in SVE registers.
;
; RUN: riffle-llc -mattr=+sve < %s | FileCheck %s

; CHECK-LABEL: mirror:
; CHECK-NEXT: ldr
; CHECK-NEXT: rev {{z[0-9]+}}.h
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @mirror(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <16 x bfloat>, ptr %p
  %b = load <16 x bfloat>, ptr %q
  %r = shufflevector <16 x bfloat> %a, <16 x bfloat> %b, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  store <16 x bfloat> %r, ptr %p
  ret void
}

; The register may be longer than the vector, so rev will not do.
; CHECK-LABEL: mirror_from_256:
; CHECK-NOT: rev
; CHECK: index {{z[0-9]+}}.h, #15, #-1
; CHECK-NEXT: tbl
; CHECK-NEXT: st1h
; CHECK-NEXT: ret
define void @mirror_from_256(ptr %p, ptr %q) nounwind vscale_range(2,16) {
  %a = load <16 x bfloat>, ptr %p
  %b = load <16 x bfloat>, ptr %q
  %r = shufflevector <16 x bfloat> %a, <16 x bfloat> %b, <16 x i32> <i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  store <16 x bfloat> %r, ptr %p
  ret void
}

; CHECK-LABEL: even_pairs:
; CHECK-NEXT: ldr
; CHECK-NEXT: ldr
; CHECK-NEXT: trn1 {{z[0-9]+}}.h
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @even_pairs(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <16 x bfloat>, ptr %p
  %b = load <16 x bfloat>, ptr %q
  %r = shufflevector <16 x bfloat> %a, <16 x bfloat> %b, <16 x i32> <i32 0, i32 16, i32 2, i32 18, i32 4, i32 20, i32 6, i32 22, i32 8, i32 24, i32 10, i32 26, i32 12, i32 28, i32 14, i32 30>
  store <16 x bfloat> %r, ptr %p
  ret void
}

; CHECK-LABEL: low_halves:
; CHECK-NEXT: ldr
; CHECK-NEXT: ldr
; CHECK-NEXT: ptrue
; CHECK-NEXT: splice
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @low_halves(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <4 x double>, ptr %p
  %b = load <4 x double>, ptr %q
  %r = shufflevector <4 x double> %a, <4 x double> %b, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  store <4 x double> %r, ptr %p
  ret void
}

; CHECK-LABEL: two_steps:
; CHECK-NEXT: ldr
; CHECK-NEXT: ldr
; CHECK-NEXT: zip2
; CHECK-NEXT: rev
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @two_steps(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <8 x i32>, ptr %p
  %b = load <8 x i32>, ptr %q
  %r = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 7, i32 15, i32 6, i32 14, i32 5, i32 13, i32 4, i32 12>
  store <8 x i32> %r, ptr %p
  ret void
}

; CHECK-LABEL: two_sources:
; CHECK-NEXT: ldr
; CHECK-NEXT: ldr
; CHECK-NEXT: index [[I:z[0-9]+]].h, #2, #5
; CHECK-NEXT: and [[I]].h, [[I]].h, #0x1f
; CHECK-NEXT: tbl
; CHECK-NEXT: eor [[I]].h, [[I]].h, #0x10
; CHECK-NEXT: tbl
; CHECK-NEXT: orr
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @two_sources(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <16 x i16>, ptr %p
  %b = load <16 x i16>, ptr %q
  %r = shufflevector <16 x i16> %a, <16 x i16> %b, <16 x i32> <i32 2, i32 7, i32 12, i32 17, i32 22, i32 27, i32 0, i32 5, i32 10, i32 15, i32 20, i32 25, i32 30, i32 3, i32 8, i32 13>
  store <16 x i16> %r, ptr %p
  ret void
}

; CHECK-LABEL: two_sources_sve2:
; CHECK-NEXT: ldr
; CHECK-NEXT: ldr
; CHECK-NEXT: index
; CHECK-NEXT: and
; CHECK-NEXT: tbl {{z[0-9]+}}.h, { {{z[0-9]+}}.h, {{z[0-9]+}}.h }
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @two_sources_sve2(ptr %p, ptr %q) nounwind vscale_range(2,2) "target-features"="+sve2" {
  %a = load <16 x i16>, ptr %p
  %b = load <16 x i16>, ptr %q
  %r = shufflevector <16 x i16> %a, <16 x i16> %b, <16 x i32> <i32 2, i32 7, i32 12, i32 17, i32 22, i32 27, i32 0, i32 5, i32 10, i32 15, i32 20, i32 25, i32 30, i32 3, i32 8, i32 13>
  store <16 x i16> %r, ptr %p
  ret void
}

; At 2048 bits every byte index names a lane, so none can give zero.
; CHECK-LABEL: bytes_from_256:
; CHECK-COUNT-2: tbl
; CHECK: {{sel|mov z.*/m}}
; CHECK-NEXT: st1b
; CHECK-NEXT: ret
define void @bytes_from_256(ptr %p, ptr %q) nounwind vscale_range(2,16) {
  %a = load <32 x i8>, ptr %p
  %b = load <32 x i8>, ptr %q
  %r = shufflevector <32 x i8> %a, <32 x i8> %b, <32 x i32> <i32 17, i32 8, i32 32, i32 15, i32 63, i32 57, i32 60, i32 48, i32 26, i32 12, i32 62, i32 3, i32 49, i32 55, i32 0, i32 57, i32 34, i32 29, i32 13, i32 40, i32 3, i32 2, i32 3, i32 1, i32 48, i32 27, i32 54, i32 3, i32 28, i32 56, i32 63, i32 29>
  store <32 x i8> %r, ptr %p
  ret void
}

; Both shuffles use one index, which is loaded before the loop.
; CHECK-LABEL: in_a_loop:
; CHECK:      adrp
; CHECK-NOT:  adrp
; CHECK:      [[LOOP:.L[A-Za-z0-9_]+]]:
; CHECK-NEXT: ldr
; CHECK-NEXT: tbl {{.*}}, [[I:z[0-9]+]].s
; CHECK-NEXT: add
; CHECK-NEXT: tbl {{.*}}, [[I]].s
; CHECK-NEXT: str
; CHECK-NOT:  adrp
; CHECK:      b.ne [[LOOP]]
define void @in_a_loop(ptr %first, ptr %end) nounwind vscale_range(2,2) {
entry:
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  %a = load <8 x i32>, ptr %p
  %b = shufflevector <8 x i32> %a, <8 x i32> poison, <8 x i32> <i32 3, i32 0, i32 6, i32 6, i32 1, i32 7, i32 2, i32 4>
  %c = add <8 x i32> %b, %a
  %d = shufflevector <8 x i32> %c, <8 x i32> poison, <8 x i32> <i32 3, i32 0, i32 6, i32 6, i32 1, i32 7, i32 2, i32 4>
  store <8 x i32> %d, ptr %p
  %next = getelementptr i8, ptr %p, i64 32
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Only even lanes are wanted, so one table holds them all.
; CHECK-LABEL: gathered:
; CHECK-NEXT: ldr
; CHECK-NEXT: ldr
; CHECK-COUNT-1: {{uzp1|trn1}}
; CHECK: tbl
; CHECK-NEXT: str
; CHECK-NEXT: ret
define void @gathered(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <8 x i32>, ptr %p
  %b = load <8 x i32>, ptr %q
  %r = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 6, i32 12, i32 0, i32 2, i32 14, i32 14, i32 8, i32 4>
  store <8 x i32> %r, ptr %p
  ret void
}

; From memory to memory, each half takes one instruction.
; CHECK-LABEL: in_halves:
; CHECK-NEXT: ldp
; CHECK-NEXT: ldp
; CHECK-NEXT: ext {{v[0-9]+}}.16b
; CHECK-NEXT: ext {{v[0-9]+}}.16b
; CHECK-NEXT: stp
; CHECK-NEXT: ret
define void @in_halves(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load <8 x i32>, ptr %p
  %b = load <8 x i32>, ptr %q
  %r = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 1, i32 2, i32 3, i32 8, i32 5, i32 6, i32 7, i32 12>
  store <8 x i32> %r, ptr %p
  ret void
}

; A volatile load stays in one piece.
; CHECK-LABEL: in_halves_volatile:
; CHECK-NEXT: ldr {{z[0-9]+}}, [x0]
define void @in_halves_volatile(ptr %p, ptr %q) nounwind vscale_range(2,2) {
  %a = load volatile <8 x i32>, ptr %p
  %b = load <8 x i32>, ptr %q
  %r = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 1, i32 2, i32 3, i32 8, i32 5, i32 6, i32 7, i32 12>
  store <8 x i32> %r, ptr %p
  ret void
}
