; Wrong rewrites of loads, stores and pointers.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 16 refuted, 0 undecided

@x = global i32 0

define i8 @src_may_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_may_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

define i32 @src_argument_in_a_global(ptr %p) {
  store i32 1, ptr @x
  store i32 2, ptr %p
  %r = load i32, ptr @x
  ret i32 %r
}
define i32 @tgt_argument_in_a_global(ptr %p) {
  store i32 1, ptr @x
  store i32 2, ptr %p
  ret i32 1
}

define void @src_partly_overwritten(ptr %p) {
  store i16 1, ptr %p
  store i8 2, ptr %p
  ret void
}
define void @tgt_partly_overwritten(ptr %p) {
  store i8 2, ptr %p
  ret void
}

define i8 @src_speculated(i1 %c, ptr %p) {
  br i1 %c, label %a, label %b
a:
  %v = load i8, ptr %p
  ret i8 %v
b:
  ret i8 0
}
define i8 @tgt_speculated(i1 %c, ptr %p) {
  %v = load i8, ptr %p
  %r = select i1 %c, i8 %v, i8 0
  ret i8 %r
}

define void @src_store_to_a_constant(ptr noundef %p) {
  %v = load i8, ptr %p
  ret void
}
define void @tgt_store_to_a_constant(ptr noundef %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}

define i32 @src_more_alignment(ptr %p) {
  %r = load i32, ptr %p, align 2
  ret i32 %r
}
define i32 @tgt_more_alignment(ptr %p) {
  %r = load i32, ptr %p, align 4
  ret i32 %r
}

define ptr @src_new_inbounds(ptr %p) {
  %r = getelementptr i8, ptr %p, i64 1
  ret ptr %r
}
define ptr @tgt_new_inbounds(ptr %p) {
  %r = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %r
}

; Equal addresses can belong to different objects.
define ptr @src_provenance(ptr noundef %p, ptr noundef %q) {
  %c = icmp eq ptr %p, %q
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
define ptr @tgt_provenance(ptr noundef %p, ptr noundef %q) {
  ret ptr %q
}

define i1 @src_locals_differ() {
  %a = alloca i8
  %b = alloca i8
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_locals_differ() {
  ret i1 true
}

define i8 @src_ended_early() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 1, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_ended_early() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 1, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  %r = load i8, ptr %slot
  ret i8 %r
}

define void @src_move_to_copy(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 32, i1 false)
  ret void
}
define void @tgt_move_to_copy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 32, i1 false)
  ret void
}

define i8 @src_new_metadata(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_new_metadata(ptr %p) {
  %r = load i8, ptr %p, !range !0
  ret i8 %r
}

define void @src_volatile(ptr %p) {
  %v = load volatile i8, ptr %p
  ret void
}
define void @tgt_volatile(ptr %p) {
  ret void
}

define void @src_not_readonly(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define void @tgt_not_readonly(ptr readonly %p) {
  store i8 0, ptr %p
  ret void
}

define i32 @src_not_argmem() {
  %r = load i32, ptr @x
  ret i32 %r
}
define i32 @tgt_not_argmem() memory(argmem: read) {
  %r = load i32, ptr @x
  ret i32 %r
}

define void @src_stored_pointer(ptr %p, ptr %q) {
  store ptr %q, ptr %p
  ret void
}
define void @tgt_stored_pointer(ptr %p, ptr %q) {
  store ptr %p, ptr %p
  ret void
}

!0 = !{i8 0, i8 2}
