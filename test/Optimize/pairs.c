// RUN: %riffle-cc -O2 -fno-slp-vectorize -S %s -o - | FileCheck %s

// CHECK-LABEL: {{^}}neighbours:
// CHECK:      ldp [[A:x[0-9]+]], [[B:x[0-9]+]], [x1, #8]
// CHECK-NEXT: stp [[B]], [[A]], [x0]
void neighbours(long *To, const long *From) {
  long A = From[1], B = From[2];
  To[1] = A;
  To[0] = B;
}

// The first store may change what the second load reads.
// CHECK-LABEL: {{^}}overlapping:
// CHECK-NOT:  {{ldp|stp}}
// CHECK:      ret
void overlapping(long *To, const long *From) {
  To[0] = From[0];
  To[1] = From[1];
}

// CHECK-LABEL: {{^}}is_volatile:
// CHECK-NOT:  ldp
// CHECK:      ret
long is_volatile(volatile long *P) { return P[0] + P[1]; }

// CHECK-LABEL: {{^}}out_of_reach:
// CHECK-NOT:  ldp
// CHECK:      ret
long out_of_reach(long *P) { return P[64] + P[65]; }
