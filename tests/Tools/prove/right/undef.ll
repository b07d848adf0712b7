; Right rewrites of poison, undef and freeze.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}16 proved, 0 refuted, 0 undecided

define i8 @src_second_use(i8 noundef %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_second_use(i8 noundef %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

define i8 @src_fewer_uses(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}
define i8 @tgt_fewer_uses(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

define i8 @src_as_many_uses(i8 %x, i8 %y) {
  %a = and i8 %x, %y
  %o = or i8 %x, %y
  %r = sub i8 %o, %a
  ret i8 %r
}
define i8 @tgt_as_many_uses(i8 %x, i8 %y) {
  %a = and i8 %y, %x
  %n = xor i8 %a, -1
  %o = or i8 %y, %x
  %s = add i8 %o, %n
  %r = add i8 %s, 1
  ret i8 %r
}

define i8 @src_frozen_uses(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_frozen_uses(i8 %x) {
  %f = freeze i8 %x
  %r = add i8 %f, %f
  ret i8 %r
}

; Whatever the new undef is, the old one can be chosen to match.
define i8 @src_solved_for(i8 %x) {
  %a = xor i8 undef, %x
  %b = sub i8 3, %a
  %r = add i8 %b, %x
  ret i8 %r
}
define i8 @tgt_solved_for(i8 %x) {
  ret i8 undef
}

define i8 @src_chosen(i8 %x) {
  %r = mul i8 %x, undef
  ret i8 %r
}
define i8 @tgt_chosen(i8 %x) {
  ret i8 0
}

define i32 @src_odd_factor() {
  %r = mul i32 undef, 3
  ret i32 %r
}
define i32 @tgt_odd_factor() {
  ret i32 undef
}

; No guess fits, so the solver finds numbers, which then become terms.
define i8 @src_two_choices(i8 noundef %x) {
  %r = mul i8 undef, undef
  ret i8 %r
}
define i8 @tgt_two_choices(i8 noundef %x) {
  ret i8 %x
}

define i8 @src_widened(i4 %x) {
  %u = sext i4 undef to i8
  %r = xor i8 %u, -1
  ret i8 %r
}
define i8 @tgt_widened(i4 %x) {
  %f = freeze i4 %x
  %s = sext i4 %f to i8
  ret i8 %s
}

define i8 @src_returned_again(i8 %x) {
  %unused = add i8 %x, 1
  ret i8 %x
}
define i8 @tgt_returned_again(i8 returned %x) {
  %unused = add i8 %x, 1
  ret i8 %x
}

define i8 @src_branch_on_undef(i8 %x) {
  br i1 undef, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}
define i8 @tgt_branch_on_undef(i8 %x) {
  unreachable
}

define ptr @src_frozen_pointer() {
  %r = freeze ptr poison
  ret ptr %r
}
define ptr @tgt_frozen_pointer() {
  ret ptr null
}

define ptr @src_uninitialized_pointer() {
  %slot = alloca ptr
  %r = load ptr, ptr %slot
  ret ptr %r
}
define ptr @tgt_uninitialized_pointer() {
  ret ptr undef
}

define <2 x ptr> @src_splat_of_undef() {
  %r = getelementptr i8, ptr undef, <2 x i64> zeroinitializer
  ret <2 x ptr> %r
}
define <2 x ptr> @tgt_splat_of_undef() {
  ret <2 x ptr> undef
}

define i8 @src_loaded_twice(ptr %p) {
  %a = load i8, ptr %p
  %b = load i8, ptr %p
  %r = udiv i8 %a, 3
  %s = xor i8 %r, %b
  ret i8 %s
}
define i8 @tgt_loaded_twice(ptr %p) {
  %a = load i8, ptr %p
  %r = udiv i8 %a, 3
  %s = xor i8 %a, %r
  ret i8 %s
}

declare i8 @unknown(i8)

define i8 @src_callee_gets_a_choice() {
  %n = freeze i8 undef
  %r = call i8 @unknown(i8 %n)
  ret i8 %r
}
define i8 @tgt_callee_gets_a_choice() {
  %r = call i8 @unknown(i8 7)
  ret i8 %r
}
