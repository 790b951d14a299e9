; Addressing modes, extending loads and small blocks.
;
; RUN: riffle-llc %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}scaled_offset:
; CHECK-NEXT:  ldr x0, [x0, #32760]
; CHECK-NEXT:  ret
define i64 @scaled_offset(ptr %p) nounwind {
  %q = getelementptr i8, ptr %p, i64 32760
  %r = load i64, ptr %q
  ret i64 %r
}

; CHECK-LABEL: unscaled_offset:
; CHECK-NEXT:  ldur x0, [x0, #-3]
; CHECK-NEXT:  ret
define i64 @unscaled_offset(ptr %p) nounwind {
  %q = getelementptr i8, ptr %p, i64 -3
  %r = load i64, ptr %q
  ret i64 %r
}

; CHECK-LABEL: far_fields:
; CHECK-NEXT:  add x{{[0-9]+}}, x0, #4, lsl #12
; CHECK-NEXT:  ldr w{{[0-9]+}}, [x{{[0-9]+}}, #3616]
; CHECK-NEXT:  ldr w{{[0-9]+}}, [x{{[0-9]+}}, #3632]
; CHECK-NEXT:  add w0, w{{[0-9]+}}, w{{[0-9]+}}
; CHECK-NEXT:  ret
define i32 @far_fields(ptr %p) nounwind {
  %q = getelementptr i8, ptr %p, i64 20000
  %s = getelementptr i8, ptr %p, i64 20016
  %x = load i32, ptr %q
  %y = load i32, ptr %s
  %r = add i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: scaled_index:
; CHECK-NEXT:  ldr q{{[0-9]+}}, [x0, x1, lsl #4]
; CHECK-NEXT:  ret
define <4 x float> @scaled_index(ptr %p, i64 %i) nounwind {
  %q = getelementptr <4 x float>, ptr %p, i64 %i
  %r = load <4 x float>, ptr %q
  ret <4 x float> %r
}

; CHECK-LABEL: other_scale:
; CHECK-NEXT:  add x{{[0-9]+}}, x0, x1, lsl #3
; CHECK-NEXT:  ldr w0, [x{{[0-9]+}}]
; CHECK-NEXT:  ret
define i32 @other_scale(ptr %p, i64 %i) nounwind {
  %q = getelementptr i64, ptr %p, i64 %i
  %r = load i32, ptr %q
  ret i32 %r
}

; CHECK-LABEL: word_index:
; CHECK-NEXT:  str h0, [x0, w1, sxtw #1]
; CHECK-NEXT:  ret
define void @word_index(ptr %p, i32 %i, half %v) nounwind {
  %q = getelementptr half, ptr %p, i32 %i
  store half %v, ptr %q
  ret void
}

; CHECK-LABEL: signed_byte:
; CHECK-NEXT:  ldrsb x0, [x0]
; CHECK-NEXT:  ret
define i64 @signed_byte(ptr %p) nounwind {
  %x = load i8, ptr %p
  %r = sext i8 %x to i64
  ret i64 %r
}

; CHECK-LABEL: signed_and_plain:
; CHECK-NEXT:  ldrsw x0, [x0]
; CHECK-NEXT:  str w0, [x1]
; CHECK-NEXT:  ret
define i64 @signed_and_plain(ptr %p, ptr %q) nounwind {
  %x = load i32, ptr %p
  store i32 %x, ptr %q
  %r = sext i32 %x to i64
  ret i64 %r
}

; CHECK-LABEL: low_byte:
; CHECK-NEXT:  ldrb w0, [x0]
; CHECK-NEXT:  ret
define i32 @low_byte(ptr %p) nounwind {
  %x = load i32, ptr %p
  %r = and i32 %x, 255
  ret i32 %r
}

; CHECK-LABEL: low_byte_of_volatile:
; CHECK-NEXT:  ldr w{{[0-9]+}}, [x0]
; CHECK-NEXT:  and w0, w{{[0-9]+}}, #0xff
; CHECK-NEXT:  ret
define i32 @low_byte_of_volatile(ptr %p) nounwind {
  %x = load volatile i32, ptr %p
  %r = and i32 %x, 255
  ret i32 %r
}

; CHECK-LABEL: high_word:
; CHECK-NEXT:  ldrsw x0, [x0, #4]
; CHECK-NEXT:  ret
define i64 @high_word(ptr %p) nounwind {
  %x = load i64, ptr %p
  %r = ashr i64 %x, 32
  ret i64 %r
}

; CHECK-LABEL: middle_byte:
; CHECK-NEXT:  ldrb w0, [x0, #2]
; CHECK-NEXT:  ret
define i32 @middle_byte(ptr %p) nounwind {
  %x = load i32, ptr %p
  %s = lshr i32 %x, 16
  %r = and i32 %s, 255
  ret i32 %r
}

; CHECK-LABEL: big_endian:
; CHECK-NEXT:  ldrh w{{[0-9]+}}, [x0]
; CHECK-NEXT:  rev16 w0, w{{[0-9]+}}
; CHECK-NEXT:  ret
define i32 @big_endian(ptr %p) nounwind {
  %q = getelementptr i8, ptr %p, i64 1
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %s = shl i32 %x, 8
  %r = or i32 %s, %y
  ret i32 %r
}

; CHECK-LABEL: bytes_apart:
; CHECK-NEXT:  ldrb w{{[0-9]+}}, [x0]
; CHECK-NEXT:  ldrb w{{[0-9]+}}, [x0, #2]
; CHECK-NEXT:  orr w0, w{{[0-9]+}}, w{{[0-9]+}}, lsl #8
; CHECK-NEXT:  ret
define i32 @bytes_apart(ptr %p) nounwind {
  %q = getelementptr i8, ptr %p, i64 2
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %s = shl i32 %x, 8
  %r = or i32 %s, %y
  ret i32 %r
}

; CHECK-LABEL: three_bytes:
; CHECK-NEXT:  ldrh w{{[0-9]+}}, [x0]
; CHECK-NEXT:  ldrb w{{[0-9]+}}, [x0, #2]
; CHECK-NEXT:  orr w0, w{{[0-9]+}}, w{{[0-9]+}}, lsl #16
; CHECK-NEXT:  ret
define i32 @three_bytes(ptr %p) nounwind {
  %x = load i24, ptr %p
  %r = zext i24 %x to i32
  ret i32 %r
}

; CHECK-LABEL: float_bits:
; CHECK-NEXT:  ldr s0, [x0]
; CHECK-NEXT:  ret
define float @float_bits(ptr %p) nounwind {
  %x = load i32, ptr %p
  %r = bitcast i32 %x to float
  ret float %r
}

; CHECK-LABEL: store_zero:
; CHECK-NEXT:  str xzr, [x0]
; CHECK-NEXT:  ret
define void @store_zero(ptr %p) nounwind {
  store double 0.0, ptr %p
  ret void
}

@aligned = dso_local global [4 x i64] zeroinitializer, align 8
@packed = dso_local global [32 x i8] zeroinitializer, align 1
@foreign = external global i64
@optional = extern_weak dso_local global i64

; CHECK-LABEL: aligned_global:
; CHECK-NEXT:  adrp x{{[0-9]+}}, aligned+16
; CHECK-NEXT:  ldr x0, [x{{[0-9]+}}, :lo12:aligned+16]
; CHECK-NEXT:  ret
define i64 @aligned_global() nounwind {
  %r = load i64, ptr getelementptr (i8, ptr @aligned, i64 16)
  ret i64 %r
}

; The linker would refuse a scaled :lo12: of this.
; CHECK-LABEL: packed_global:
; CHECK-NEXT:  adrp x{{[0-9]+}}, packed
; CHECK-NEXT:  add x{{[0-9]+}}, x{{[0-9]+}}, :lo12:packed
; CHECK-NEXT:  ldr x0, [x{{[0-9]+}}]
; CHECK-NEXT:  ret
define i64 @packed_global() nounwind {
  %r = load i64, ptr @packed, align 1
  ret i64 %r
}

; No relocation need reach outside the object.
; CHECK-LABEL: beyond_global:
; CHECK-NEXT:  adrp x{{[0-9]+}}, aligned
; CHECK-NEXT:  add x{{[0-9]+}}, x{{[0-9]+}}, :lo12:aligned
; CHECK-NEXT:  add x0, x{{[0-9]+}}, #64
; CHECK-NEXT:  ret
define ptr @beyond_global() nounwind {
  %r = getelementptr i8, ptr @aligned, i64 64
  ret ptr %r
}

; CHECK-LABEL: foreign_global:
; CHECK-NEXT:  adrp x{{[0-9]+}}, :got:foreign
; CHECK-NEXT:  ldr x{{[0-9]+}}, [x{{[0-9]+}}, :got_lo12:foreign]
; CHECK-NEXT:  ldr x0, [x{{[0-9]+}}]
; CHECK-NEXT:  ret
define i64 @foreign_global() nounwind {
  %r = load i64, ptr @foreign
  ret i64 %r
}

; CHECK-LABEL: weak_global:
; CHECK-NEXT:  adrp x0, :got:optional
; CHECK-NEXT:  ldr x0, [x0, :got_lo12:optional]
; CHECK-NEXT:  ret
define ptr @weak_global() nounwind {
  %r = getelementptr i8, ptr @optional, i64 0
  ret ptr %r
}

; CHECK-LABEL: copy_15:
; CHECK-NEXT:  ldr x{{[0-9]+}}, [x1]
; CHECK-NEXT:  ldur x{{[0-9]+}}, [x1, #7]
; CHECK-NEXT:  str x{{[0-9]+}}, [x0]
; CHECK-NEXT:  stur x{{[0-9]+}}, [x0, #7]
; CHECK-NEXT:  ret
define void @copy_15(ptr %p, ptr %q) nounwind {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 15, i1 false)
  ret void
}

; CHECK-LABEL: copy_32:
; CHECK-NEXT:  ldp q{{[0-9]+}}, q{{[0-9]+}}, [x1]
; CHECK-NEXT:  stp q{{[0-9]+}}, q{{[0-9]+}}, [x0]
; CHECK-NEXT:  ret
define void @copy_32(ptr %p, ptr %q) nounwind {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: copy_300:
; CHECK-NEXT:  mov w2, #300
; CHECK-NEXT:  b memcpy
define void @copy_300(ptr %p, ptr %q) nounwind {
  tail call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 300, i1 false)
  ret void
}

; A volatile copy touches each byte once.
; CHECK-LABEL: copy_volatile:
; CHECK-NEXT:  ldr w{{[0-9]+}}, [x1]
; CHECK-NEXT:  ldrh w{{[0-9]+}}, [x1, #4]
; CHECK-NEXT:  ldrb w{{[0-9]+}}, [x1, #6]
; CHECK-NEXT:  str w{{[0-9]+}}, [x0]
; CHECK-NEXT:  strh w{{[0-9]+}}, [x0, #4]
; CHECK-NEXT:  strb w{{[0-9]+}}, [x0, #6]
; CHECK-NEXT:  ret
define void @copy_volatile(ptr %p, ptr %q) nounwind {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 7, i1 true)
  ret void
}

; CHECK-LABEL: clear_16:
; CHECK-NEXT:  stp xzr, xzr, [x0]
; CHECK-NEXT:  ret
define void @clear_16(ptr %p) nounwind {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  ret void
}

declare i32 @memcmp(ptr, ptr, i64)
@text = private constant [3 x i8] c"abc"
@replaceable = weak dso_local constant [3 x i8] c"abc"

; CHECK-LABEL: copy_text:
; CHECK-NEXT:  mov w{{[0-9]+}}, #25185
; CHECK-NEXT:  strh w{{[0-9]+}}, [x0]
; CHECK-NEXT:  mov w{{[0-9]+}}, #99
; CHECK-NEXT:  strb w{{[0-9]+}}, [x0, #2]
; CHECK-NEXT:  ret
define void @copy_text(ptr %p) nounwind {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @text, i64 3, i1 false)
  ret void
}

; CHECK-LABEL: copy_replaceable:
; CHECK-NEXT:  adrp x{{[0-9]+}}, replaceable
; CHECK-NEXT:  add x{{[0-9]+}}, x{{[0-9]+}}, :lo12:replaceable
; CHECK-NEXT:  ldrh w{{[0-9]+}}, [x{{[0-9]+}}]
; CHECK-NEXT:  strh w{{[0-9]+}}, [x0]
; CHECK-NEXT:  ret
define void @copy_replaceable(ptr %p) nounwind {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @replaceable, i64 2, i1 false)
  ret void
}

; CHECK-LABEL: same_bytes:
; CHECK-NEXT:  ldr w{{[0-9]+}}, [x0]
; CHECK-NEXT:  ldr w{{[0-9]+}}, [x1]
; CHECK-NEXT:  cmp w{{[0-9]+}}, w{{[0-9]+}}
; CHECK-NEXT:  cset w0, eq
; CHECK-NEXT:  ret
define i1 @same_bytes(ptr %p, ptr %q) nounwind {
  %c = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %r = icmp eq i32 %c, 0
  ret i1 %r
}

; CHECK-LABEL: same_bytes_no_builtin:
; CHECK:       bl memcmp
define i1 @same_bytes_no_builtin(ptr %p, ptr %q) nounwind {
  %c = call i32 @memcmp(ptr %p, ptr %q, i64 4) nobuiltin
  %r = icmp eq i32 %c, 0
  ret i1 %r
}

; CHECK-LABEL: order_of_bytes:
; CHECK:       bl memcmp
define i1 @order_of_bytes(ptr %p, ptr %q) nounwind {
  %c = call i32 @memcmp(ptr %p, ptr %q, i64 4)
  %r = icmp slt i32 %c, 0
  ret i1 %r
}
