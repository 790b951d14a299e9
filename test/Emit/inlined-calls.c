// A symboliser, like a debugger, sees the frames of inlined calls.
//
// DEFINE: %{check} = llvm-dwarfdump --verify %t.o && \
// DEFINE:   llvm-symbolizer --obj=%t.o 0 4 | FileCheck %s
// RUN: %riffle-cc -O2 -g -c %s -o %t.o && %{check}
// RUN: %riffle-cc -O2 -gdwarf-4 -S %s -o - | llvm-mc -triple=aarch64
// -filetype=obj -o %t.o RUN: %{check}

// CHECK:      inner
// CHECK-NEXT: inlined-calls.c:[[@LINE+1]]:
static void inner(volatile int *p, int n) { *p = n; }

// CHECK-NEXT: middle
// CHECK-NEXT: inlined-calls.c:[[@LINE+1]]:
static void middle(volatile int *p, int n) { inner(p, n); }

void outer(volatile int *p, int n) {
  // CHECK-NEXT: outer
  // CHECK-NEXT: inlined-calls.c:[[@LINE+1]]:
  middle(p, n);
  // CHECK-EMPTY:
  // CHECK-NEXT: outer
  // CHECK-NEXT: inlined-calls.c:[[@LINE+1]]:
  p[1] = n;
}
