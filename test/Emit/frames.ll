; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

declare void @plain(ptr)
declare void @vector(<vscale x 4 x i32>)

; CHECK-LABEL: leaf:
; CHECK-NEXT:  ret
define void @leaf() nounwind {
  %unused = alloca i64
  ret void
}

; Only the low halves of v8 to v15 are the caller's.
; CHECK-LABEL: pairs:
; CHECK-NEXT:  stp x19, x21, [sp, #-48]!
; CHECK-NEXT:  str x30, [sp, #16]
; CHECK-NEXT:  stp d8, d15, [sp, #24]
; CHECK-NEXT:  ldr x30, [sp, #16]
; CHECK-NEXT:  ldp d8, d15, [sp, #24]
; CHECK-NEXT:  ldp x19, x21, [sp], #48
; CHECK-NEXT:  ret
define void @pairs() nounwind {
  call void asm sideeffect "", "~{x19},~{x21},~{lr},~{z8},~{z15},~{z16},~{p4}"()
  ret void
}

; CHECK:       .variant_pcs neon_convention
; CHECK-LABEL: neon_convention:
; CHECK-NEXT:  stp q8, q23, [sp, #-32]!
define aarch64_vector_pcs void @neon_convention() nounwind {
  call void asm sideeffect "", "~{v8},~{v23},~{v24}"()
  ret void
}

; The CFA is an expression in VG, and z8 is described as d8.
; CHECK:       .variant_pcs sve_convention
; CHECK-LABEL: sve_convention:
; CHECK-NEXT:  .cfi_startproc
; CHECK-NEXT:  addvl sp, sp, #-3
; CHECK-NEXT:  str p4, [sp]
; CHECK-NEXT:  str z8, [sp, #1, mul vl]
; CHECK-NEXT:  str z23, [sp, #2, mul vl]
; CHECK-NEXT:  .cfi_escape 0x0f, 0x09, 0x8f, 0x00, 0x11, 0x18, 0x92, 0x2e, 0x00, 0x1e, 0x22
; CHECK-NEXT:  .cfi_escape 0x10, 0x48, 0x07, 0x11, 0x70, 0x92, 0x2e, 0x00, 0x1e, 0x22
; CHECK-NEXT:  ldr p4, [sp]
define void @sve_convention(<vscale x 4 x i32> %v) {
  call void asm sideeffect "", "~{z8},~{z23},~{z24},~{p3},~{p4}"()
  ret void
}

; An ordinary callee may overwrite all 28, so this is no tail call either.
; CHECK-LABEL: sve_calls_plain:
; CHECK:       addvl sp, sp, #-18
; CHECK-COUNT-12: str p
; CHECK-COUNT-16: str z
; CHECK:       bl plain
define void @sve_calls_plain(<vscale x 4 x i32> %v, ptr %p) nounwind {
  tail call void @plain(ptr %p)
  ret void
}

; Lazy binding must know of an undefined symbol's convention too.
; CHECK:       .variant_pcs vector
; CHECK-LABEL: sve_calls_sve:
; CHECK-NEXT:  str x30, [sp, #-16]!
; CHECK-NEXT:  bl vector
define void @sve_calls_sve(<vscale x 4 x i32> %v) nounwind {
  call void @vector(<vscale x 4 x i32> %v)
  ret void
}

; CHECK-LABEL: frame_pointer:
; CHECK-NEXT:  .cfi_startproc
; CHECK-NEXT:  stp x29, x30, [sp, #-16]!
; CHECK-NEXT:  .cfi_def_cfa_offset 16
; CHECK-NEXT:  mov x29, sp
; CHECK-NEXT:  .cfi_def_cfa w29, 16
; CHECK-NEXT:  .cfi_offset w29, -16
; CHECK-NEXT:  .cfi_offset w30, -8
; CHECK-NEXT:  bl plain
; CHECK-NEXT:  .cfi_def_cfa wsp, 16
; CHECK-NEXT:  ldp x29, x30, [sp], #16
; CHECK-NEXT:  .cfi_def_cfa_offset 0
define void @frame_pointer(ptr %p) uwtable "frame-pointer"="non-leaf" {
  call void @plain(ptr %p)
  ret void
}

; CHECK-LABEL: realigned:
; CHECK:       mov x29, sp
; CHECK-NEXT:  sub x16, sp, #64
; CHECK-NEXT:  and sp, x16, #0xffffffffffffffc0
; CHECK:       mov sp, x29
define void @realigned() nounwind {
  %a = alloca i8, align 64
  call void @plain(ptr %a)
  ret void
}

; Each kind of object has a base from which its offset folds.
; CHECK-LABEL: both_kinds:
; CHECK:       str x0, [sp]
; CHECK:       {{str|st1w}} {{.*}}[x29, #-1, mul vl]
define void @both_kinds(i64 %n, <vscale x 4 x i32> %v) nounwind {
  %fixed = alloca i64
  %scalable = alloca <vscale x 4 x i32>
  store volatile i64 %n, ptr %fixed
  store volatile <vscale x 4 x i32> %v, ptr %scalable
  ret void
}

; CHECK-LABEL: far_object:
; CHECK:       add x16, sp, #9, lsl #12
; CHECK-NEXT:  str x0, [x16, #3136]
define void @far_object(i64 %n) nounwind {
  %first = alloca [40000 x i8], align 8
  %second = alloca [40000 x i8], align 8
  store volatile i64 %n, ptr %first
  store volatile i64 %n, ptr %second
  ret void
}

; CHECK-LABEL: over_four_gibibytes:
; CHECK:       mov x16, #8589934592
; CHECK-NEXT:  sub sp, sp, x16
; CHECK-NEXT:  .cfi_escape 0x0f, 0x09, 0x8f, 0x00, 0x11, 0x90, 0x80, 0x80, 0x80, 0x20, 0x22
define void @over_four_gibibytes() {
  %a = alloca [8589934592 x i8]
  call void @plain(ptr %a)
  ret void
}

; 1000 is 31 * 32 + 8.
; CHECK-LABEL: many_vectors:
; CHECK:       rdvl x16, #31
; CHECK-NEXT:  lsl x16, x16, #5
; CHECK-NEXT:  addvl x16, x16, #8
; CHECK-NEXT:  sub sp, sp, x16
define void @many_vectors() nounwind {
  %a = alloca <vscale x 4 x i32>, i64 1000
  call void @plain(ptr %a)
  ret void
}

; CHECK-LABEL: naked:
; CHECK-NEXT:  mov x19, x0
; CHECK-NEXT:  .Lfunc_end
define void @naked() naked nounwind "frame-pointer"="all" {
  call void asm sideeffect "mov x19, x0", "~{x19}"()
  unreachable
}

; Spills to neighbouring slots share an instruction.
; CHECK-LABEL: paired_spills:
; CHECK:       stp q{{[01]}}, q{{[01]}}, [sp]
; CHECK:       bl plain
; CHECK:       ldp q{{[01]}}, q{{[01]}}, [sp]
define {<4 x i32>, <4 x i32>} @paired_spills({<4 x i32>, <4 x i32>} %v) nounwind {
  call void @plain(ptr null)
  ret {<4 x i32>, <4 x i32>} %v
}

; CHECK-LABEL: unlike_spills:
; CHECK-NOT:   stp q
; CHECK:       bl plain
define {<4 x i32>, double} @unlike_spills({<4 x i32>, double} %v) nounwind {
  call void @plain(ptr null)
  ret {<4 x i32>, double} %v
}
