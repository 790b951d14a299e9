; Empty, dead and undefined things compile, and pass the verifier.
;
; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s
; RUN: riffle-llc -O0 -mattr=+sve -filetype=obj %s -o %t.o

@variable = global i32 0
@local = thread_local global [4 x i32] zeroinitializer
%nine = type {<vscale x 2 x i64>, <vscale x 2 x i64>, <vscale x 2 x i64>,
              <vscale x 2 x i64>, <vscale x 2 x i64>, <vscale x 2 x i64>,
              <vscale x 2 x i64>, <vscale x 2 x i64>, <vscale x 2 x i64>}

; CHECK-LABEL: empty_values:
; CHECK-NEXT:  ret
define {} @empty_values({} %a, [0 x i32] %b, [4000000000 x {}] %c, ptr %p, i1 %k) nounwind {
entry:
  %x = load {}, ptr %p
  store [0 x i32] %b, ptr %p
  %y = extractvalue [4000000000 x {}] %c, 7
  br label %loop
loop:
  %z = phi {} [%x, %entry], [%s, %dead]
  %s = select i1 %k, {} %y, {} %z
  ret {} %s
dead:
  %self = add i32 %self, 1
  br label %loop
}

; CHECK-LABEL: no_cases:
; CHECK-NEXT:  ret
define void @no_cases(i200 %x, i8 %y) nounwind {
  switch i200 %x, label %next []
next:
  switch i8 %y, label %done [i8 1, label %done]
done:
  ret void
}

; CHECK-LABEL: no_targets:
; CHECK-NOT:   br x
define void @no_targets(ptr %p) nounwind {
  indirectbr ptr %p, []
}

; CHECK-LABEL: constant_key:
; CHECK-NEXT:  mov w0, #2
define i32 @constant_key() nounwind {
  switch i64 -9223372036854775808, label %a [i64 9223372036854775807, label %a
                                             i64 -9223372036854775808, label %b]
a:
  ret i32 1
b:
  ret i32 2
}

; CHECK-LABEL: odd_callees:
; CHECK:       blr
; CHECK:       bl variable
define void @odd_callees() nounwind {
  call void null()
  call void undef(i1 undef, {} zeroinitializer)
  call void @variable()
  call void @local(ptr getelementptr (i32, ptr @local, i64 1))
  tail call void inttoptr (i64 4096 to ptr)(ptr byval({}) null)
  ret void
}

; CHECK-LABEL: large_copy:
; CHECK:       bl memcpy
; CHECK:       blr
define void @large_copy(ptr %f, ptr %p) nounwind {
  call void %f(i64 1, ptr byval([100000 x i8]) %p, [9 x i64] zeroinitializer)
  ret void
}

; CHECK-LABEL: scalable_in_memory:
; CHECK:       {{(addvl|add|mov)}} x8,
; CHECK:       blr
define %nine @scalable_in_memory(ptr %f) nounwind {
  %r = tail call %nine %f()
  ret %nine %r
}

; CHECK-LABEL: masks_in_aggregates:
; CHECK:       fcm
define {<4 x i1>, i1} @masks_in_aggregates(<4 x double> %a, i1 %c) nounwind {
entry:
  %m = fcmp olt <4 x double> %a, zeroinitializer
  %s = insertvalue {<4 x i1>, i1} undef, <4 x i1> %m, 0
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %r = phi {<4 x i1>, i1} [%s, %entry], [poison, %then]
  %f = freeze {<4 x i1>, i1} %r
  %p = select i1 %c, {<4 x i1>, i1} %f, {<4 x i1>, i1} %s
  ret {<4 x i1>, i1} %p
}

; CHECK-LABEL: undefined_arithmetic:
; CHECK:       ret
define i256 @undefined_arithmetic(i256 %w, i32 %x, i64 %y, ptr %p) nounwind {
  %a = shl i256 %w, 300
  %b = sdiv i256 %a, 0
  %c = ashr i32 %x, 77
  %d = srem i32 %c, 0
  %e = shl i32 %d, -1
  %f = sdiv i32 -2147483648, -1
  %g = and i32 %e, %f
  store i32 %g, ptr %p
  %h = lshr i64 %y, 64
  %i = and i64 %h, 1
  %q = getelementptr <8 x i1>, ptr %p, i64 %i, i64 9223372036854775807
  store i8 undef, ptr %q
  %r = getelementptr i8, ptr %p, i64 -9223372036854775808
  store i64 %i, ptr %r
  ret i256 %b
}

; CHECK-LABEL: invoked_intrinsic:
; CHECK-NOT:   bl
; CHECK:       ret
define i32 @invoked_intrinsic() personality ptr @variable {
entry:
  %none = alloca i8, i32 0
  invoke void @llvm.donothing() to label %done unwind label %pad
pad:
  %caught = landingpad {ptr, i32} cleanup
  br label %done
done:
  %r = phi i32 [1, %entry], [2, %pad]
  ret i32 %r
}

; CHECK-LABEL: widest:
; CHECK:       ret
define i1 @widest(ptr %p) nounwind {
  %a = load i16384, ptr %p
  %b = udiv i16384 %a, 1000
  %c = lshr i16384 %a, %b
  %r = icmp slt i16384 %c, %a
  ret i1 %r
}
