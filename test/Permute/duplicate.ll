; dup, and dupq.lane with a constant and a variable index.
;
; RUN: %python %S/Inputs/each_type.py %s > %t.ll
; RUN: riffle-llc -mattr=+sve < %t.ll | FileCheck %t.ll

; FOR: integers

; CHECK-LABEL: dup_$N:
; CHECK-NEXT: mov z0.$T, p0/m, ${R}0
; CHECK-NEXT: ret
define $V @dup_$N($V %old, $P %p, $E %x) nounwind {
  %r = call $V @llvm.aarch64.sve.dup($V %old, $P %p, $E %x)
  ret $V %r
}

; CHECK-LABEL: dup_x_$N:
; CHECK-NEXT: mov z0.$T, ${R}0
; CHECK-NEXT: ret
define $V @dup_x_$N($E %x) nounwind {
  %r = call $V @llvm.aarch64.sve.dup.x($E %x)
  ret $V %r
}

; CHECK-LABEL: dup_immediate_$N:
; CHECK-NEXT: mov z0.$T, p0/m, #-7
; CHECK-NEXT: ret
define $V @dup_immediate_$N($V %old, $P %p) nounwind {
  %r = call $V @llvm.aarch64.sve.dup($V %old, $P %p, $E -7)
  ret $V %r
}

; CHECK-LABEL: dup_zeroing_$N:
; CHECK-NEXT: mov z0.$T, p0/z, #7
; CHECK-NEXT: ret
define $V @dup_zeroing_$N($P %p) nounwind {
  %r = call $V @llvm.aarch64.sve.dup($V zeroinitializer, $P %p, $E 7)
  ret $V %r
}

; FOR: floats unpacked

; CHECK-LABEL: dup_$N:
; CHECK-NEXT: mov z0.$T, p0/m, ${R}1
; CHECK-NEXT: ret
define $V @dup_$N($V %old, $P %p, $E %x) nounwind {
  %r = call $V @llvm.aarch64.sve.dup($V %old, $P %p, $E %x)
  ret $V %r
}

; CHECK-LABEL: dup_x_$N:
; CHECK-NEXT: mov z0.$T, {{[hsd]}}0
; CHECK-NEXT: ret
define $V @dup_x_$N($E %x) nounwind {
  %r = call $V @llvm.aarch64.sve.dup.x($E %x)
  ret $V %r
}

; FOR: integers floats unpacked

; CHECK-LABEL: dupq_first_$N:
; CHECK-NEXT: mov z0.q, q0
; CHECK-NEXT: ret
define $V @dupq_first_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.dupq.lane($V %a, i64 0)
  ret $V %r
}

; CHECK-LABEL: dupq_fourth_$N:
; CHECK-NEXT: mov z0.q, z0.q[3]
; CHECK-NEXT: ret
define $V @dupq_fourth_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.dupq.lane($V %a, i64 3)
  ret $V %r
}

; Only the first four have an instruction.
; CHECK-LABEL: dupq_fifth_$N:
; CHECK-NEXT: index z[[I:[0-9]+]].d, #8, #1
; CHECK-NEXT: mov [[J:z[0-9]+]].q, q[[I]]
; CHECK-NEXT: tbl z0.d, { z0.d }, [[J]].d
; CHECK-NEXT: ret
define $V @dupq_fifth_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.dupq.lane($V %a, i64 4)
  ret $V %r
}

; No vector has this one.
; CHECK-LABEL: dupq_sixteenth_on_$N:
; CHECK-NEXT: {{movi v0.2d, #0+$|mov z0.., #0}}
; CHECK-NEXT: ret
define $V @dupq_sixteenth_on_$N($V %a) nounwind {
  %r = call $V @llvm.aarch64.sve.dupq.lane($V %a, i64 16)
  ret $V %r
}

; CHECK-LABEL: dupq_variable_$N:
; CHECK-NEXT: lsl [[X:x[0-9]+]], x0, #1
; CHECK-NEXT: index z[[I:[0-9]+]].d, [[X]], #1
; CHECK-NEXT: mov {{z[0-9]+}}.q, q[[I]]
; CHECK-NEXT: tbl z0.d, { z0.d }, z{{[0-9]+}}.d
; CHECK-NEXT: ret
define $V @dupq_variable_$N($V %a, i64 %k) nounwind {
  %r = call $V @llvm.aarch64.sve.dupq.lane($V %a, i64 %k)
  ret $V %r
}

; FOR: nxv8f16 nxv4f32 nxv2f64

; CHECK-LABEL: dup_immediate_$N:
; CHECK-NEXT: fmov z0.$T, p0/m, #-1.5
; CHECK-NEXT: ret
define $V @dup_immediate_$N($V %old, $P %p) nounwind {
  %r = call $V @llvm.aarch64.sve.dup($V %old, $P %p, $E -1.5)
  ret $V %r
}
