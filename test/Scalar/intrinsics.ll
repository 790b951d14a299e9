; Hints and miscellaneous intrinsics.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}trap:
; CHECK-NEXT:  brk #0x1
; CHECK-NEXT:  ret
define void @trap() nounwind {
  call void @llvm.trap()
  ret void
}

; CHECK-LABEL: debug_trap:
; CHECK-NEXT:  brk #0xf000
; CHECK-NEXT:  ret
define void @debug_trap() nounwind {
  call void @llvm.debugtrap()
  ret void
}

; CHECK-LABEL: sanitizer_trap:
; CHECK-NEXT:  brk #0x550c
; CHECK-NEXT:  ret
define void @sanitizer_trap() nounwind {
  call void @llvm.ubsantrap(i8 12)
  ret void
}

; CHECK-LABEL: named_trap:
; CHECK:       bl stop
define void @named_trap() nounwind {
  call void @llvm.trap() "trap-func-name"="stop"
  ret void
}

; CHECK-LABEL: prefetch:
; CHECK-NEXT:  prfm pstl2keep, [x0, #64]
; CHECK-NEXT:  ret
define void @prefetch(ptr %p) nounwind {
  %q = getelementptr i8, ptr %p, i64 64
  call void @llvm.prefetch.p0(ptr %q, i32 1, i32 2, i32 1)
  ret void
}

; CHECK-LABEL: expect:
; CHECK-NEXT:  ret
define i64 @expect(i64 %a, i1 %c) nounwind {
  call void @llvm.assume(i1 %c)
  %r = call i64 @llvm.expect.i64(i64 %a, i64 1)
  ret i64 %r
}

; CHECK-LABEL: is_constant:
; CHECK-NEXT:  mov w0, #1
; CHECK-NEXT:  ret
define i1 @is_constant() nounwind {
  %r = call i1 @llvm.is.constant.i32(i32 4)
  ret i1 %r
}

; CHECK-LABEL: is_not_constant:
; CHECK-NEXT:  mov w0, #0
; CHECK-NEXT:  ret
define i1 @is_not_constant(i32 %a) nounwind {
  %r = call i1 @llvm.is.constant.i32(i32 %a)
  ret i1 %r
}

; CHECK-LABEL: {{^}}known_size:
; CHECK-NEXT:  mov w0, #30
; CHECK-NEXT:  ret
define i64 @known_size() nounwind {
  %p = alloca [40 x i8]
  %q = getelementptr inbounds i8, ptr %p, i64 10
  %r = call i64 @llvm.objectsize.i64.p0(ptr %q, i1 false, i1 true, i1 false)
  ret i64 %r
}

; CHECK-LABEL: unknown_size:
; CHECK-NEXT:  mov x0, #-1
; CHECK-NEXT:  ret
define i64 @unknown_size(ptr %p) nounwind {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}

; CHECK-LABEL: pointer_mask:
; CHECK-NEXT:  and x0, x0, #0xfffffffffffffff0
; CHECK-NEXT:  ret
define ptr @pointer_mask(ptr %p) nounwind {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  ret ptr %r
}

; CHECK-LABEL: counter:
; CHECK-NEXT:  mrs x0, CNTVCT_EL0
; CHECK-NEXT:  ret
define i64 @counter() nounwind {
  %r = call i64 @llvm.readcyclecounter()
  ret i64 %r
}

; CHECK-LABEL: relative:
; CHECK-NEXT:  ldrsw x{{[0-9]+}}, [x0, #8]
; CHECK-NEXT:  add x0, x0, x{{[0-9]+}}
; CHECK-NEXT:  ret
define ptr @relative(ptr %p) nounwind {
  %r = call ptr @llvm.load.relative.i32(ptr %p, i32 8)
  ret ptr %r
}

; CHECK-LABEL: freeze_undefined:
; CHECK-NEXT:  mov w0, #0
; CHECK-NEXT:  ret
define i32 @freeze_undefined() nounwind {
  %r = freeze i32 poison
  ret i32 %r
}
