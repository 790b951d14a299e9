// RUN: not riffle-tblgen --search=%root/td --search=/usr/lib/llvm-22/include \
// RUN:   --into=%t %root/td/Riffle.td %root/td/Permute/Common.td %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not ls %t

// CHECK: :[[@LINE+1]]:1: error: unknown instruction ADD_ZZZ_Q (for T = nxv2i64)
def : Rule<(Add $a, $b), (I<"ADD_ZZZ_{L}"> $a, $b), SveInts>;

// CHECK: :[[@LINE+1]]:1: error: ADDXrr is a pseudo-instruction
def : Rule<(Add $a, $b), (I<"ADDXrr"> $a, $b), [i64]>;

// CHECK: :[[@LINE+1]]:1: error: ADDXrs takes 3 operands, not 2
def : Rule<(Add $a, $b), (I<"ADDXrs"> $a, $b), [i64]>;

// CHECK: :[[@LINE+1]]:1: error: CSELXr takes 4 operands, not 3
def : Rule<(Add $a, $b), (I<"CSELXr"> $a, $b, 0), [i64]>;

// CHECK: :[[@LINE+1]]:1: error: operand 1 of MUL_ZPmZ_S cannot be nxv4i32
def : Rule<(Mul T:$a, $b), (I<"MUL_ZPmZ_S"> $a, AllTrue, $b), [nxv4i32]>;

// CHECK: :[[@LINE+1]]:1: error: FADDDrr gives no i64
def : Rule<(Sub $a, $b), (I<"FADDDrr"> $a, $b), [i64]>;

// CHECK: :[[@LINE+1]]:1: error: $c is not bound
def : Rule<(Sub $a, $b), (Same $c), [i32]>;

// CHECK: :[[@LINE+1]]:1: error: unknown placeholder 'width'
def : Rule<(Shl $a, N<"width">), (Same $a), [i32]>;

// CHECK: :[[@LINE+1]]:1: error: {T} needs a list of types
def : Rule<(Abs $a), (I<"REV_ZZ_{T}"> $a)>;

// CHECK: :[[@LINE+1]]:1: error: too few operands for int_aarch64_sve_zip1
def : Rule<(int_aarch64_sve_zip1 $a), (Same $a)>;

// CHECK: :[[@LINE+1]]:1: error: the matcher has 2 results
def : Rule<(Load (Matcher<"matchPair", 2> $a)), (Same $a), [i64]>;

def : Rule<(Xor $a, 0), (Same $a), ScalarInts>;
// This needs more and is tried first, so it hides nothing.
def : Rule<(Xor $a, 0), (Same $a), [i32]>, Needs<[CSSC]>;
// CHECK: :[[@LINE+1]]:1: error: unreachable: an earlier rule matches the same Xor
def : Rule<(Xor 0, $b), (Same $b), [i64]>;
