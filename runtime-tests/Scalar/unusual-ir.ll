; Valid IR that clang does not emit. Each function gives true if it is right.
;
; RUN: riffle-llc -mattr=+sve -filetype=obj %s -o %t.o
; RUN: %link %t.o -o %t && %each-length %t
; RUN: riffle-llc -O0 -mattr=+sve -relocation-model=pic -filetype=obj %s -o %t.o
; RUN: %link %t.o -o %t && %each-length --bits 256 %t

@words = global [4 x i64] [i64 10, i64 20, i64 30, i64 40]

; Two computed branches share their targets, which have phis.
define i32 @hop(i1 %first, i1 %left) {
  %to = select i1 %left, ptr blockaddress(@hop, %l), ptr blockaddress(@hop, %r)
  br i1 %first, label %a, label %b
a:
  indirectbr ptr %to, [label %l, label %r, label %l]
b:
  indirectbr ptr %to, [label %r, label %l]
l:
  %x = phi i32 [1, %a], [1, %a], [2, %b]
  ret i32 %x
r:
  %y = phi i32 [30, %a], [400, %b]
  ret i32 %y
}

define i1 @computed_branches() {
  %a = call i32 @hop(i1 true, i1 true)
  %b = call i32 @hop(i1 false, i1 true)
  %c = call i32 @hop(i1 true, i1 false)
  %d = call i32 @hop(i1 false, i1 false)
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %sum = add i32 %ab, %cd
  %right = icmp eq i32 %sum, 433
  ret i1 %right
}

; The branch that owns the label can never run.
define i32 @dead_hop(ptr %to) {
  br i1 false, label %a, label %b
a:
  indirectbr ptr %to, [label %l]
b:
  indirectbr ptr %to, [label %l]
l:
  ret i32 7
}

define i1 @dead_computed_branch() {
  %r = call i32 @dead_hop(ptr blockaddress(@dead_hop, %l))
  %right = icmp eq i32 %r, 7
  ret i1 %right
}

%mixed = type {i1, [2 x {i16, double}], {}, <3 x i8>, i72}

define i1 @aggregates() {
  %p = alloca %mixed
  store %mixed {i1 true, [2 x {i16, double}] [{i16, double} zeroinitializer,
      {i16, double} {i16 -5, double 2.5}], {} zeroinitializer,
      <3 x i8> <i8 1, i8 2, i8 3>, i72 -2}, ptr %p
  %whole = load volatile %mixed, ptr %p
  %flag = extractvalue %mixed %whole, 0
  %changed = insertvalue %mixed %whole, i16 9, 1, 0, 0
  %chosen = select i1 %flag, %mixed %changed, %mixed zeroinitializer
  %frozen = freeze %mixed %chosen
  store %mixed %frozen, ptr %p
  %q = getelementptr %mixed, ptr %p, i8 0, i32 1, i128 0, i32 0
  %nine = load i16, ptr %q
  %pair = extractvalue %mixed %frozen, 1, 1
  %five = extractvalue {i16, double} %pair, 0
  %wide = extractvalue %mixed %frozen, 4
  %two = trunc i72 %wide to i16
  %lanes = extractvalue %mixed %frozen, 3
  %lane = extractelement <3 x i8> %lanes, i32 2
  %three = zext i8 %lane to i16
  %a = mul i16 %nine, %five
  %b = mul i16 %two, %three
  %sum = add i16 %a, %b
  %right = icmp eq i16 %sum, -51
  ret i1 %right
}

define i1 @constant_expressions() {
  %a = load i64, ptr inttoptr (i64 add (i64 ptrtoint (ptr @words to i64), i64 16) to ptr)
  %b = load i64, ptr getelementptr (i64, ptr getelementptr (i8, ptr @words, i64 4000000), i64 -499999)
  %gap = zext i8 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i64, ptr @words, i64 3) to i64),
                                 i64 ptrtoint (ptr @words to i64)) to i8) to i64
  %ab = add i64 %a, %b
  %sum = add i64 %ab, %gap
  %right = icmp eq i64 %sum, 74
  ret i1 %right
}

define i1 @scalable_strides() {
  %p = alloca {<vscale x 2 x i64>, <vscale x 2 x i64>}, i32 3, align 64
  %one = load volatile i64, ptr @words
  %index = udiv i64 %one, 5
  %q = getelementptr [2 x <vscale x 2 x i64>], ptr %p, i64 %index, i64 1
  store <vscale x 2 x i64> splat (i64 6), ptr %q
  %vscale = call i64 @llvm.vscale.i64()
  %lanes = mul i64 %vscale, 10
  %r = getelementptr i64, ptr %p, i64 %lanes
  %six = load i64, ptr %r
  %address = ptrtoint ptr %p to i64
  %misaligned = and i64 %address, 63
  %sum = add i64 %six, %misaligned
  %right = icmp eq i64 %sum, 6
  ret i1 %right
}

; Sums %count groups of unnamed arguments.
define i64 @read_list(i32 %count, ...) {
entry:
  %list = alloca [4 x i64]
  call void @llvm.va_start(ptr %list)
  br label %loop
loop:
  %left = phi i32 [%count, %entry], [%next, %loop]
  %sum = phi i64 [0, %entry], [%total, %loop]
  %word = va_arg ptr %list, i32
  %pair = va_arg ptr %list, i128
  %real = va_arg ptr %list, double
  %neon = va_arg ptr %list, <2 x i64>
  %sve = va_arg ptr %list, <vscale x 2 x i64>
  %a = zext i32 %word to i64
  %high = lshr i128 %pair, 64
  %b = trunc i128 %high to i64
  %c = fptosi double %real to i64
  %d = extractelement <2 x i64> %neon, i32 1
  %e = extractelement <vscale x 2 x i64> %sve, i32 1
  %ab = add i64 %a, %b
  %cd = add i64 %c, %d
  %abcd = add i64 %ab, %cd
  %group = add i64 %abcd, %e
  %total = add i64 %sum, %group
  %next = sub i32 %left, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %total
}

; Overwrites the argument registers before it passes them on.
define i64 @thunk(i32 %count, ...) {
  %seven = call i32 @dead_hop(ptr blockaddress(@dead_hop, %l))
  call void asm sideeffect "movi v0.2d, #0; mov x2, #0", "~{v0},~{x2}"()
  %r = musttail call i64 (i32, ...) @read_list(i32 %count, ...)
  ret i64 %r
}

define i1 @unnamed_arguments() {
  %w = shl i128 20, 64
  %n = insertelement <2 x i64> zeroinitializer, i64 4000, i32 1
  %s = add <vscale x 2 x i64> splat (i64 50000), zeroinitializer
  %sum = call i64 (i32, ...) @thunk(i32 5,
      i32 1, i128 %w, double 300.0, <2 x i64> %n, <vscale x 2 x i64> %s,
      i32 1, i128 %w, double 300.0, <2 x i64> %n, <vscale x 2 x i64> %s,
      i32 1, i128 %w, double 300.0, <2 x i64> %n, <vscale x 2 x i64> %s,
      i32 1, i128 %w, double 300.0, <2 x i64> %n, <vscale x 2 x i64> %s,
      i32 1, i128 %w, double 300.0, <2 x i64> %n, <vscale x 2 x i64> %s)
  %right = icmp eq i64 %sum, 271605
  ret i1 %right
}

define [9 x i64] @subtract(ptr byval(i64) align 8 %a, ptr byval(i64) align 8 %b,
                           [5 x <vscale x 16 x i1>] %p) {
  %x = load i64, ptr %a
  %y = load i64, ptr %b
  %last = extractvalue [5 x <vscale x 16 x i1>] %p, 4
  %bit = extractelement <vscale x 16 x i1> %last, i32 3
  %d = sub i64 %x, %y
  %chosen = select i1 %bit, i64 %d, i64 0
  %r = insertvalue [9 x i64] zeroinitializer, i64 %chosen, 8
  ret [9 x i64] %r
}

; A forced jump with copies, a pointer to predicates and a result in memory.
define [9 x i64] @swap(ptr byval(i64) align 8 %a, ptr byval(i64) align 8 %b,
                       [5 x <vscale x 16 x i1>] %p) {
  %q = insertvalue [5 x <vscale x 16 x i1>] %p, <vscale x 16 x i1> splat (i1 true), 4
  %r = musttail call [9 x i64] @subtract(ptr byval(i64) align 8 %b, ptr byval(i64) align 8 %a,
                                         [5 x <vscale x 16 x i1>] %q)
  ret [9 x i64] %r
}

define i1 @forced_jump() {
  %r = call [9 x i64] @swap(ptr byval(i64) align 8 @words,
      ptr byval(i64) align 8 getelementptr (i64, ptr @words, i64 3),
      [5 x <vscale x 16 x i1>] zeroinitializer)
  %d = extractvalue [9 x i64] %r, 8
  %right = icmp eq i64 %d, 30
  ret i1 %right
}

define <vscale x 2 x half> @ninth([8 x double], <vscale x 2 x half> %v) {
  ret <vscale x 2 x half> %v
}

define i1 @unpacked_by_pointer() {
  %v = call <vscale x 2 x half> @ninth([8 x double] poison, <vscale x 2 x half> splat (half 1.5))
  %x = extractelement <vscale x 2 x half> %v, i32 1
  %right = fcmp oeq half %x, 1.5
  ret i1 %right
}

define i1 @quad_bits() {
  %p = alloca i128
  store volatile i128 u0x40008000000000000000000000000007, ptr %p
  %bits = load volatile i128, ptr %p
  %quad = bitcast i128 %bits to fp128
  %negated = fneg fp128 %quad
  %back = bitcast fp128 %negated to i128
  %right = icmp eq i128 %back, u0xC0008000000000000000000000000007
  ret i1 %right
}

@checks = constant [10 x ptr] [ptr @computed_branches, ptr @dead_computed_branch,
    ptr @aggregates, ptr @constant_expressions, ptr @scalable_strides,
    ptr @unnamed_arguments, ptr @forced_jump, ptr @unpacked_by_pointer,
    ptr @quad_bits, ptr null]

; Exits with the number of the first check that fails.
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%number, %run]
  %slot = getelementptr ptr, ptr @checks, i32 %i
  %check = load ptr, ptr %slot
  %done = icmp eq ptr %check, null
  br i1 %done, label %exit, label %run
run:
  %number = add i32 %i, 1
  %right = call i1 %check()
  br i1 %right, label %loop, label %exit
exit:
  %status = phi i32 [0, %loop], [%number, %run]
  ret i32 %status
}
