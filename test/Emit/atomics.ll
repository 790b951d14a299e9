; Each ordering gets the instructions that Arm's atomics ABI gives it.
; RUN: riffle-llc %s -o - | FileCheck %s --check-prefixes=CHECK,LOOP
; RUN: riffle-llc -mattr=+outline-atomics %s -o - | FileCheck %s --check-prefixes=CHECK,CALL
; RUN: riffle-llc -mattr=+v8.4a,+outline-atomics %s -o - | FileCheck %s --check-prefixes=CHECK,LSE

; CHECK-LABEL: accesses:
; CHECK-NEXT:  ldrb
; LOOP-NEXT:   ldarh
; CALL-NEXT:   ldarh
; LSE-NEXT:    ldaprh
; CHECK-NEXT:  ldar x
; CHECK-NEXT:  stlr w
; CHECK-NEXT:  dmb ishld
; CHECK-NEXT:  dmb ish
; CHECK-NEXT:  ret
define void @accesses(ptr %p, i32 %n) nounwind {
  load atomic i8, ptr %p monotonic, align 1
  load atomic i16, ptr %p acquire, align 2
  load atomic ptr, ptr %p seq_cst, align 8
  store atomic i32 %n, ptr %p release, align 4
  fence acquire
  fence release
  fence syncscope("singlethread") seq_cst
  ret void
}

; CHECK-LABEL: update:
; LOOP:        ldaxr w
; LOOP-NEXT:   add x17,
; LOOP-NEXT:   stxr w16, w17,
; LOOP-NEXT:   cbnz w16,
; CALL:        bl __aarch64_ldadd4_acq
; LSE:         ldadda w1, w0, [x0]
define i32 @update(ptr %p, i32 %n) nounwind {
  %old = atomicrmw add ptr %p, i32 %n acquire
  ret i32 %old
}

; The ordering on failure counts too.
; CHECK-LABEL: exchange:
; LOOP:        ldaxr x
; LOOP:        stlxr w16,
; CALL:        bl __aarch64_cas8_acq_rel
; LSE:         casal x
define void @exchange(ptr %p, i64 %a, i64 %b) nounwind {
  cmpxchg ptr %p, i64 %a, i64 %b release acquire
  ret void
}

; CHECK-LABEL: wide:
; LOOP:        ldaxp
; CALL:        bl __aarch64_cas16_acq
; LSE:         ldp x0, x1, [x0]
; LSE-NEXT:    dmb ishld
define i128 @wide(ptr %p) nounwind {
  %v = load atomic i128, ptr %p acquire, align 16
  ret i128 %v
}

; CHECK-LABEL: vector:
; CHECK:       fadd v{{[0-9]+}}.2s
; LSE:         casl x
define <2 x float> @vector(ptr %p, <2 x float> %v) nounwind {
  %old = atomicrmw fadd ptr %p, <2 x float> %v release
  ret <2 x float> %old
}
