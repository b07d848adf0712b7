; Wrong rewrites of poison, undef and freeze.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 8 refuted, 0 undecided

; Two uses of undef need not agree, so the sum can be odd.
define i8 @src_second_use(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_second_use(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

define i8 @src_not_onto(i8 %x) {
  %r = mul i8 %x, undef
  ret i8 %r
}
define i8 @tgt_not_onto(i8 %x) {
  ret i8 undef
}

define i8 @src_returned_is_not_noundef(i8 returned %x, ptr %p) {
  %r = mul i8 %x, 2
  store i8 %r, ptr %p
  ret i8 %x
}
define i8 @tgt_returned_is_not_noundef(i8 returned %x, ptr %p) {
  %r = add i8 %x, %x
  store i8 %r, ptr %p
  ret i8 %x
}

define i8 @src_poison_for_undef() {
  ret i8 undef
}
define i8 @tgt_poison_for_undef() {
  ret i8 poison
}

define i1 @src_select_to_and(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}
define i1 @tgt_select_to_and(i1 %a, i1 %b) {
  %r = and i1 %a, %b
  ret i1 %r
}

define i8 @src_freeze_dropped(i8 %x) {
  %r = freeze i8 %x
  ret i8 %r
}
define i8 @tgt_freeze_dropped(i8 %x) {
  ret i8 %x
}

; The caller may use the result twice.
define i8 @src_freeze_of_undef() {
  %r = freeze i8 undef
  ret i8 %r
}
define i8 @tgt_freeze_of_undef() {
  ret i8 undef
}

define i1 @src_freeze_duplicated(i8 %x) {
  %f = freeze i8 %x
  %r = icmp eq i8 %f, %f
  ret i1 %r
}
define i1 @tgt_freeze_duplicated(i8 %x) {
  %f = freeze i8 %x
  %g = freeze i8 %x
  %r = icmp eq i8 %f, %g
  ret i1 %r
}
