; Right rewrites of integer arithmetic, its flags and its attributes.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}12 proved, 0 refuted, 0 undecided

@g = external global i8

; No SAT solver could show this at 64 bits. The terms have one polynomial.
define i64 @src_distribute(i64 noundef %x, i64 %y, i64 %z) {
  %a = mul i64 %x, %y
  %b = mul i64 %x, %z
  %r = add i64 %a, %b
  ret i64 %r
}
define i64 @tgt_distribute(i64 noundef %x, i64 %y, i64 %z) {
  %s = add i64 %y, %z
  %r = mul i64 %x, %s
  ret i64 %r
}

define i32 @src_remainder(i32 %x, i32 %y) {
  %q = udiv i32 %x, %y
  %p = mul i32 %q, %y
  %r = sub i32 %x, %p
  ret i32 %r
}
define i32 @tgt_remainder(i32 %x, i32 %y) {
  %r = urem i32 %x, %y
  ret i32 %r
}

; It is enough that equal operands give equal quotients.
define i32 @src_equal_factors(i32 noundef %x, i32 noundef %y, i32 noundef %z) {
  %a = and i32 %x, %y
  %o = or i32 %x, %y
  %s = add i32 %a, %o
  %r = udiv i32 %z, %s
  ret i32 %r
}
define i32 @tgt_equal_factors(i32 noundef %x, i32 noundef %y, i32 noundef %z) {
  %s = add i32 %x, %y
  %r = udiv i32 %z, %s
  ret i32 %r
}

define i1 @src_no_wrap(i129 %x) {
  %a = add nsw i129 %x, 1
  %r = icmp sgt i129 %a, %x
  ret i1 %r
}
define i1 @tgt_no_wrap(i129 %x) {
  ret i1 true
}

define i8 @src_exact(i8 %x) {
  %r = sdiv exact i8 %x, 4
  ret i8 %r
}
define i8 @tgt_exact(i8 %x) {
  %r = ashr exact i8 %x, 2
  ret i8 %r
}

define i8 @src_range(i8 range(i8 0, 16) %x) {
  %r = and i8 %x, 15
  ret i8 %r
}
define i8 @tgt_range(i8 range(i8 0, 16) %x) {
  ret i8 %x
}

define i8 @src_result_range(i8 %x) {
  %r = lshr i8 %x, 4
  ret i8 %r
}
define range(i8 0, 16) i8 @tgt_result_range(i8 %x) {
  %r = lshr i8 %x, 4
  ret i8 %r
}

define i8 @src_returned(i8 %x) {
  ret i8 %x
}
define i8 @tgt_returned(i8 returned %x) {
  ret i8 %x
}

define i8 @src_assume(i8 %x) {
  %c = icmp ult i8 %x, 8
  call void @llvm.assume(i1 %c)
  %r = urem i8 %x, 8
  ret i8 %r
}
define i8 @tgt_assume(i8 %x) {
  ret i8 %x
}

define i8 @src_hints(i8 %x) {
  call void @llvm.donothing()
  %k = call i1 @llvm.is.constant.i8(i8 %x)
  %e = call i8 @llvm.expect.i8(i8 %x, i8 1)
  %r = select i1 %k, i8 0, i8 %e
  ret i8 %r
}
define i8 @tgt_hints(i8 %x) {
  ret i8 %x
}

define i1 @src_vscale() vscale_range(2, 16) {
  %n = call i32 @llvm.vscale.i32()
  %d = sub i32 %n, 2
  %r = icmp ult i32 %d, 15
  ret i1 %r
}
define i1 @tgt_vscale() vscale_range(2, 16) {
  ret i1 true
}

define i64 @src_constant_expression() {
  ret i64 sub (i64 add (i64 ptrtoint (ptr @g to i64), i64 5), i64 ptrtoint (ptr @g to i64))
}
define i64 @tgt_constant_expression() {
  ret i64 5
}
