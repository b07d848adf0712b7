; Wrong rewrites of calls of unknown functions, and of functions with bodies.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 14 refuted, 0 undecided

declare void @use(i8)
declare i8 @get()
declare void @touch(ptr)
declare void @copy(ptr byval(i16))
declare void @look(ptr readonly captures(none))
declare i8 @pure(i8) memory(none) nounwind willreturn

define void @src_argument(i8 %x, i8 %y) {
  call void @use(i8 %x)
  ret void
}
define void @tgt_argument(i8 %x, i8 %y) {
  call void @use(i8 %y)
  ret void
}

define void @src_order() {
  call void @use(i8 1)
  %v = call i8 @get()
  ret void
}
define void @tgt_order() {
  %v = call i8 @get()
  call void @use(i8 1)
  ret void
}

define i8 @src_merged() {
  %a = call i8 @get()
  %b = call i8 @get()
  ret i8 %b
}
define i8 @tgt_merged() {
  %a = call i8 @get()
  ret i8 %a
}

define void @src_added() {
  ret void
}
define void @tgt_added() {
  call void @use(i8 0)
  ret void
}

; The callee may be undefined for this argument.
define void @src_pure_added(i8 noundef %x) {
  ret void
}
define void @tgt_pure_added(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  ret void
}

define i8 @src_forwarded() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @touch(ptr %slot)
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_forwarded() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @touch(ptr %slot)
  ret i8 1
}

define void @src_store_that_is_read() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @look(ptr %slot)
  ret void
}
define void @tgt_store_that_is_read() {
  %slot = alloca i8
  call void @look(ptr %slot)
  ret void
}

define i8 @src_escaped() {
  %slot = alloca i8
  call void @touch(ptr %slot)
  store i8 1, ptr %slot
  call void @use(i8 0)
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_escaped() {
  %slot = alloca i8
  call void @touch(ptr %slot)
  store i8 1, ptr %slot
  call void @use(i8 0)
  ret i8 1
}

define void @src_tail() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @touch(ptr %slot)
  ret void
}
define void @tgt_tail() {
  %slot = alloca i8
  store i8 1, ptr %slot
  tail call void @touch(ptr %slot)
  ret void
}

define void @src_nounwind() {
  call void @use(i8 0)
  ret void
}
define void @tgt_nounwind() {
  call void @use(i8 0) nounwind
  ret void
}

define void @src_willreturn() {
  call void @use(i8 0)
  ret void
}
define void @tgt_willreturn() willreturn {
  call void @use(i8 0)
  ret void
}

; The callee need not come back.
define void @src_hoisted_over_a_call(i8 %x) {
  call void @use(i8 0)
  %q = udiv i8 1, %x
  ret void
}
define void @tgt_hoisted_over_a_call(i8 %x) {
  %q = udiv i8 1, %x
  call void @use(i8 0)
  ret void
}

define void @src_by_value(ptr %p, ptr %q) {
  %a = load i16, ptr %q
  call void @copy(ptr byval(i16) %p)
  ret void
}
define void @tgt_by_value(ptr %p, ptr %q) {
  call void @copy(ptr byval(i16) %q)
  ret void
}

define void @src_indirect(ptr %f, ptr %g) {
  call void %f()
  ret void
}
define void @tgt_indirect(ptr %f, ptr %g) {
  call void %g()
  ret void
}
