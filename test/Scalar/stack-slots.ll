; Variables share the stack if their lifetimes cannot overlap.
;
; RUN: riffle-llc %s -o - | FileCheck %s

declare void @use(ptr)
declare i32 @setjmp(ptr) returns_twice

; CHECK-LABEL: in_turn:
; CHECK:       sub sp, sp, #1024
define void @in_turn() nounwind {
  %a = alloca [1024 x i8]
  %b = alloca [1024 x i8]
  call void @llvm.lifetime.start(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end(ptr %b)
  ret void
}

; %b is still alive when the loop comes round.
; CHECK-LABEL: around_a_loop:
; CHECK:       sub sp, sp, #2048
define void @around_a_loop(i1 %again) nounwind {
entry:
  %a = alloca [1024 x i8]
  %b = alloca [1024 x i8]
  br label %loop
loop:
  call void @llvm.lifetime.start(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  br label %next
next:
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  br i1 %again, label %loop, label %done
done:
  call void @llvm.lifetime.end(ptr %b)
  ret void
}

; CHECK-LABEL: with_setjmp:
; CHECK:       sub sp, sp, #2048
define void @with_setjmp() nounwind {
  %a = alloca [1024 x i8]
  %b = alloca [1024 x i8]
  call void @llvm.lifetime.start(ptr %a)
  call i32 @setjmp(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end(ptr %b)
  ret void
}

; An array that overflows reaches the guard before any other variable.
; CHECK-LABEL: guarded:
; CHECK:       mov x0, sp
; CHECK-NEXT:  bl use
; CHECK-NEXT:  add x0, sp, #
; CHECK-NEXT:  bl use
define void @guarded() nounwind sspstrong {
  %array = alloca [8 x i8]
  %pointer = alloca ptr
  call void @use(ptr %pointer)
  call void @use(ptr %array)
  ret void
}
