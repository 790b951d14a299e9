; The corners of the procedure call standard, and tail calls.
;
; RUN: riffle-llc -mattr=+sve %s -o - | FileCheck %s

declare void @plain()
declare i64 @word(i64)
declare void @nine(i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare void @vector(<vscale x 4 x i32>)
declare void @variadic(i32, ...)
declare extern_weak void @optional()

; CHECK-LABEL: even_pair:
; CHECK-NEXT:  mov x0, x2
define i64 @even_pair(i64, i128 %a) nounwind {
  %r = trunc i128 %a to i64
  ret i64 %r
}

; A block that does not fit leaves its registers unused.
; CHECK-LABEL: after_block:
; CHECK-NEXT:  ldr s0, [sp, #16]
define float @after_block([7 x float], [3 x float], float %a) nounwind {
  ret float %a
}

; A tuple that does not fit goes by pointer, and leaves z7 free.
; CHECK-LABEL: after_tuple:
; CHECK-NEXT:  ldr [[Z:z[0-9]+]], [x0, #1, mul vl]
; CHECK-NEXT:  add z0.s, [[Z]].s, z7.s
define <vscale x 4 x i32> @after_tuple([7 x double], [2 x <vscale x 4 x i32>] %t,
                                       <vscale x 4 x i32> %a) nounwind {
  %b = extractvalue [2 x <vscale x 4 x i32>] %t, 1
  %r = add <vscale x 4 x i32> %b, %a
  ret <vscale x 4 x i32> %r
}

; CHECK-LABEL: split_struct:
; CHECK-NEXT:  ldr z0, [x0]
define <vscale x 4 x i32> @split_struct([7 x double],
    {<vscale x 4 x i32>, <vscale x 4 x i32>} %t) nounwind {
  %r = extractvalue {<vscale x 4 x i32>, <vscale x 4 x i32>} %t, 1
  ret <vscale x 4 x i32> %r
}

; The bits above an argument's own are unspecified.
; CHECK-LABEL: unused_bits:
; CHECK-NEXT:  and w0, w0, #0x1
define i32 @unused_bits(i1 %a) nounwind {
  %r = zext i1 %a to i32
  ret i32 %r
}

; CHECK-LABEL: extended_result:
; CHECK-NEXT:  sxtb w0, w0
define signext i8 @extended_result(i8 %a) nounwind {
  ret i8 %a
}

; CHECK-LABEL: static_chain:
; CHECK-NEXT:  mov x0, x15
define ptr @static_chain(ptr nest %chain) nounwind {
  ret ptr %chain
}

; CHECK-LABEL: unnamed_vector:
; CHECK:       str z0,
; CHECK:       {{(add|mov|addvl)}} x1,
; CHECK:       bl variadic
define void @unnamed_vector(<vscale x 4 x i32> %a) nounwind {
  tail call void (i32, ...) @variadic(i32 1, <vscale x 4 x i32> %a)
  ret void
}

; A vector that comes by pointer does not make the SVE convention.
; CHECK-NOT:   .variant_pcs by_pointer
; CHECK-LABEL: by_pointer:
; CHECK-NEXT:  b plain
define void @by_pointer([8 x double], <vscale x 4 x i32>) nounwind {
  tail call void @plain()
  ret void
}

; CHECK:       .variant_pcs must_save
; CHECK-LABEL: must_save:
; CHECK-DAG:   str z8,
; CHECK-DAG:   str z23,
; CHECK-DAG:   str p4,
; CHECK-DAG:   str p15,
; CHECK:       bl plain
define void @must_save(<vscale x 4 x i32>) nounwind {
  tail call void @plain()
  ret void
}

; CHECK-LABEL: same_convention:
; CHECK-NEXT:  b vector
define void @same_convention(<vscale x 4 x i32> %a) nounwind {
  tail call void @vector(<vscale x 4 x i32> %a)
  ret void
}

; CHECK-LABEL: merged_returns:
; CHECK-NOT:   x30
; CHECK:       b word
define i64 @merged_returns(i1 %c) nounwind {
entry:
  br i1 %c, label %then, label %done
then:
  %x = tail call i64 @word(i64 1)
  br label %done
done:
  %r = phi i64 [0, %entry], [%x, %then]
  ret i64 %r
}

; CHECK-LABEL: other_result:
; CHECK:       bl word
define i64 @other_result() nounwind {
  %x = tail call i64 @word(i64 1)
  ret i64 2
}

; CHECK-LABEL: reuses_slot:
; CHECK:       str xzr, [sp]
; CHECK:       b nine
define void @reuses_slot([8 x i64], i64) nounwind {
  tail call void @nine(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  ret void
}

; CHECK-LABEL: has_no_slot:
; CHECK:       bl nine
define void @has_no_slot() nounwind {
  tail call void @nine(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0)
  ret void
}

; CHECK-LABEL: weak_callee:
; CHECK:       bl optional
define void @weak_callee() nounwind {
  tail call void @optional()
  ret void
}

; CHECK-LABEL: jumps_disabled:
; CHECK:       bl plain
define void @jumps_disabled() nounwind "disable-tail-calls"="true" {
  tail call void @plain()
  ret void
}

; CHECK-LABEL: leaf_frame:
; CHECK-NEXT:  ret
define void @leaf_frame() nounwind "frame-pointer"="non-leaf" {
  ret void
}

; CHECK-LABEL: every_frame:
; CHECK:       mov x29, sp
define void @every_frame() nounwind "frame-pointer"="all" {
  ret void
}

declare void @eager() nonlazybind

; CHECK-LABEL: without_plt:
; CHECK:       ldr [[TO:x[0-9]+]], [{{.*}}:got_lo12:eager]
; CHECK-NEXT:  blr [[TO]]
define void @without_plt() nounwind {
  call void @eager()
  ret void
}

@far = external global [8 x i8]

; The phi's input must not be computed over the exception in x0.
; CHECK-LABEL: pad_with_phi:
; CHECK:       bl plain
; CHECK:       str x0, [{{x[0-9]+}}
define void @pad_with_phi() personality ptr @plain {
entry:
  invoke void @plain() to label %done unwind label %pad
pad:
  %p = phi ptr [getelementptr (i8, ptr @far, i64 4), %entry]
  %caught = landingpad {ptr, i32} cleanup
  %exception = extractvalue {ptr, i32} %caught, 0
  store ptr %exception, ptr %p
  br label %done
done:
  ret void
}
