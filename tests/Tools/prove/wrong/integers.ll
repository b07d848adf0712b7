; Wrong rewrites of integer arithmetic, its flags and its attributes.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 7 refuted, 0 undecided

define i1 @src_wrap(i129 %x) {
  %a = add i129 %x, 1
  %r = icmp sgt i129 %a, %x
  ret i1 %r
}
define i1 @tgt_wrap(i129 %x) {
  ret i1 true
}

define i8 @src_inexact(i8 %x) {
  %r = sdiv i8 %x, 4
  ret i8 %r
}
define i8 @tgt_inexact(i8 %x) {
  %r = ashr i8 %x, 2
  ret i8 %r
}

; One input in four billion shows it.
define i1 @src_needle(i32 %x) {
  %h = mul i32 %x, 1103515245
  %s = lshr i32 %h, 7
  %m = xor i32 %h, %s
  %r = icmp eq i32 %m, 12345678
  ret i1 %r
}
define i1 @tgt_needle(i32 %x) {
  ret i1 false
}

define i8 @src_new_division(i8 %x, i8 %y) {
  ret i8 0
}
define i8 @tgt_new_division(i8 %x, i8 %y) {
  %q = udiv i8 %x, %y
  ret i8 0
}

define i8 @src_range(i8 range(i8 0, 17) %x) {
  %r = and i8 %x, 15
  ret i8 %r
}
define i8 @tgt_range(i8 range(i8 0, 17) %x) {
  ret i8 %x
}

define i8 @src_result_noundef(i8 %x) {
  ret i8 %x
}
define noundef i8 @tgt_result_noundef(i8 %x) {
  ret i8 %x
}

define i8 @src_returned(i8 %x, i8 %y) {
  ret i8 %y
}
define i8 @tgt_returned(i8 returned %x, i8 %y) {
  ret i8 %y
}
