; Right rewrites of calls of unknown functions, and of functions with bodies.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}12 proved, 0 refuted, 0 undecided

declare void @use(i8)
declare void @touch(ptr)
declare void @copy(ptr byval(i16))
declare void @look(ptr readonly captures(none))
declare i8 @pure(i8) memory(none) nounwind willreturn
declare i8 @peek(ptr) memory(read) nounwind willreturn
declare ptr @pass(ptr returned)

define i8 @double(i8 %x) {
  %slot = alloca i8
  store i8 %x, ptr %slot
  %v = load i8, ptr %slot
  %r = shl i8 %v, 1
  ret i8 %r
}

define void @src_argument(i8 %x) {
  %a = add i8 %x, 0
  call void @use(i8 %a)
  ret void
}
define void @tgt_argument(i8 %x) {
  call void @use(i8 %x)
  ret void
}

define void @src_sunk(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @use(i8 1)
  ret void
b:
  call void @use(i8 2)
  ret void
}
define void @tgt_sunk(i1 %c) {
  %v = select i1 %c, i8 1, i8 2
  call void @use(i8 %v)
  ret void
}

define i8 @src_pure_merged(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  call void @use(i8 %a)
  %b = call i8 @pure(i8 %x)
  ret i8 %b
}
define i8 @tgt_pure_merged(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  call void @use(i8 %a)
  ret i8 %a
}

define i8 @src_read_merged(ptr noundef %p) {
  %slot = alloca i8
  %a = call i8 @peek(ptr %p)
  store i8 1, ptr %slot
  %b = call i8 @peek(ptr %p)
  ret i8 %b
}
define i8 @tgt_read_merged(ptr noundef %p) {
  %a = call i8 @peek(ptr %p)
  ret i8 %a
}

define i8 @src_forwarded() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @look(ptr %slot)
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_forwarded() {
  %slot = alloca i8
  store i8 1, ptr %slot
  call void @look(ptr %slot)
  ret i8 1
}

define void @src_by_value(ptr %p) {
  %slot = alloca i16
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %p, i64 2, i1 false)
  call void @copy(ptr byval(i16) %slot)
  ret void
}
define void @tgt_by_value(ptr %p) {
  call void @copy(ptr byval(i16) %p)
  ret void
}

define ptr @src_returned(ptr noundef %p) {
  %r = call ptr @pass(ptr %p)
  ret ptr %r
}
define ptr @tgt_returned(ptr noundef %p) {
  %r = call ptr @pass(ptr %p)
  ret ptr %p
}

define void @src_indirect(ptr %f) {
  %c = icmp eq ptr %f, @use
  call void @llvm.assume(i1 %c)
  call void %f(i8 1)
  ret void
}
define void @tgt_indirect(ptr %f) {
  call void @use(i8 1)
  ret void
}

define void @src_listed_callee(ptr %f) {
  call void %f(i8 1), !callees !0
  ret void
}
define void @tgt_listed_callee(ptr %f) {
  call void @use(i8 1)
  ret void
}

define i8 @src_assembly(i8 %x) {
  %y = or i8 %x, 0
  %r = call i8 asm "inc $0", "=r,0"(i8 %y)
  ret i8 %r
}
define i8 @tgt_assembly(i8 %x) {
  %r = call i8 asm "inc $0", "=r,0"(i8 %x)
  ret i8 %r
}

define i8 @src_inlined(i8 %x) {
  %r = call i8 @double(i8 %x)
  ret i8 %r
}
define i8 @tgt_inlined(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

define void @src_still_not_captured(ptr captures(none) %p) {
  %q = getelementptr i8, ptr %p, i64 0
  call void @touch(ptr %q)
  ret void
}
define void @tgt_still_not_captured(ptr captures(none) %p) {
  call void @touch(ptr %p)
  ret void
}

!0 = !{ptr @use}
