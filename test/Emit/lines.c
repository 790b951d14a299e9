// RUN: %riffle-cc -O1 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify %t.o
// RUN: llvm-dwarfdump --debug-info --debug-line %t.o | FileCheck %s
// RUN: %riffle-cc -O0 -gdwarf-4 -ffunction-sections -S %s -o - | \
// RUN:   llvm-mc -triple=aarch64 -filetype=obj -o %t.o
// RUN: llvm-dwarfdump --verify %t.o
// RUN: llvm-dwarfdump --debug-info --debug-line %t.o | FileCheck %s

void callee(int);

// CHECK:      DW_TAG_compile_unit
// CHECK:      DW_AT_name ("{{.*}}lines.c")
// CHECK:      DW_TAG_subprogram
// CHECK:      DW_AT_name ("caller")
// CHECK:      DW_AT_decl_line ([[#FIRST:@LINE + 4]])
// CHECK:      0x0000000000000000 [[#FIRST]] 0 {{.*}} is_stmt
// CHECK:      0x{{[0-9a-f]+}} [[#FIRST + 1]] {{.*}} is_stmt prologue_end
// CHECK:      0x{{[0-9a-f]+}} [[#FIRST + 2]] {{.*}} is_stmt
int caller(void) {
  callee(1);
  callee(2);
  return 0;
}
