// Under LTO the plugin says that it is not in effect. The linker can still hand
// its optimised module to riffle-llc.
//
// RUN: env RIFFLE_STRICT=0 %riffle-cc -O2 -flto -c %s -o %t.bc 2>&1 \
// RUN:   | FileCheck %s
// RUN: env RIFFLE_STRICT=0 %riffle-cc -O0 -flto=thin -c %s -o %t.thin 2>&1 \
// RUN:   | FileCheck %s
// RUN: not %riffle-cc -O2 -flto -c %s -o %t.strict
// CHECK: warning: {{.*}}so LLVM does: with -flto the linker generates the code
//
// RUN: %link -flto %t.bc -o %t
// RUN: llvm-readelf -p .comment %t | not grep 'Riffle [0-9]'
//
// RUN: %link -flto -Wl,--lto-emit-llvm %t.bc -o %t.whole.bc
// RUN: riffle-llc -filetype=obj -relocation-model=pic %t.whole.bc -o %t.o
// RUN: %link %t.o -o %t && %qemu %t
// RUN: llvm-readelf -p .comment %t | grep 'Riffle [0-9]'

int main(int Count, char **Arguments) { return Count - 1; }
