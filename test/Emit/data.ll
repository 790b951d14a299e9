; RUN: riffle-llc -relocation-model=pic %s -o - | FileCheck %s
; RUN: riffle-llc -relocation-model=pic -filetype=obj %s -o %t.o
; RUN: llvm-readelf -s -p .comment %t.o | FileCheck %s --check-prefix=OBJECT
; RUN: riffle-llc -relocation-model=pic %s -o - | llvm-mc -triple=aarch64 -filetype=obj -o %t.o
; RUN: llvm-readelf -s -p .comment %t.o | FileCheck %s --check-prefix=OBJECT
; RUN: riffle-llc -data-sections -function-sections %s -o - | FileCheck %s --check-prefix=APART

$shared = comdat any

; CHECK:      .section .text,"axG",@progbits,shared,comdat
; CHECK:      .weak shared
define linkonce_odr void @shared() comdat {
  ret void
}

; APART:      .section .text.unlikely.rare,"ax",@progbits
; CHECK:      .section .text.unlikely.,"ax",@progbits
define void @rare() !section_prefix !{!"section_prefix", !"unlikely"} {
  ret void
}

; CHECK:      .section .text.hot.,"ax",@progbits
; CHECK:      adrp {{.*}}, :got:eager
declare void @eager() nonlazybind
define void @frequent() hot {
  call void @eager()
  ret void
}

; CHECK:      .bss
; CHECK:      zeros:
; CHECK-NEXT: .zero 4000000000
; APART:      .section .bss.zeros,"aw",@nobits
@zeros = global [4000000000 x i8] zeroinitializer

; CHECK:      padded:
; CHECK-NEXT: .byte 1
; CHECK-NEXT: .zero 3
; CHECK-NEXT: .word 2
; CHECK-NEXT: .byte 5
; CHECK-NEXT: .zero 3
@padded = global {i8, i32, <3 x i1>} {i8 1, i32 2, <3 x i1> <i1 1, i1 0, i1 1>}

; CHECK:      .section .rodata.str1.1,"aMS",@progbits,1
; CHECK-NEXT: .Ltext:
; CHECK-NEXT: .asciz "ab"
@text = private unnamed_addr constant [3 x i8] c"ab\00", align 1

; A linker would cut this one at its first zero.
; CHECK:      .section .rodata,"a",@progbits
@two_texts = private unnamed_addr constant [5 x i8] c"a\00bc\00", align 1

; CHECK:      relative:
; CHECK:      .word .Ltext-relative
@relative = dso_local constant i32 trunc (i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @relative to i64)) to i32)

; CHECK:      .section .data.rel.ro,"aw",@progbits
; CHECK:      .xword padded+4
; APART:      .section .rodata.pointer,"a",@progbits
@pointer = constant ptr getelementptr (i8, ptr @padded, i64 4)

; One name may hold both constants and variables.
; CHECK:      .section mixed,"a",@progbits
; CHECK:      .section mixed,"aw",@progbits,unique,
@fixed = constant i8 1, section "mixed"
@changing = global i8 1, section "mixed"

; OBJECT-DAG: 8 OBJECT GLOBAL DEFAULT COM common
; OBJECT-DAG: 4 TLS GLOBAL DEFAULT {{[0-9]+}} local_to_thread
; OBJECT-DAG: 1 OBJECT WEAK PROTECTED {{[0-9]+}} café "q" x
; OBJECT-DAG: NOTYPE WEAK DEFAULT UND missing
; OBJECT-DAG: FUNC GLOBAL HIDDEN {{[0-9]+}} other_name
; OBJECT-DAG: IFUNC GLOBAL DEFAULT {{[0-9]+}} chosen
@common = common global i64 0
@local_to_thread = thread_local global i32 0
@"café \22q\22 x" = weak protected global i8 1
@missing = extern_weak global i8
@other_name = hidden alias void (), ptr @rare
@chosen = ifunc void (), ptr @resolve

define ptr @resolve() {
  ret ptr @missing
}

; CHECK:      .section .init_array.7,"awG",@init_array,shared,comdat
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 7, ptr @shared, ptr @shared}]

; OBJECT:     Riffle
; CHECK:      .section ".note.GNU-stack","",@progbits
