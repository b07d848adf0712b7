; Right rewrites of calls of the C library.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}9 proved, 0 refuted, 0 undecided

@text = constant [4 x i8] c"abc\00"

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare ptr @memcpy(ptr, ptr, i64)
declare i32 @ffs(i32)
declare double @fabs(double)

define i8 @src_unused_allocation(i8 %x) {
  %p = call ptr @malloc(i64 1)
  store i8 %x, ptr %p
  %r = load i8, ptr %p
  call void @free(ptr %p)
  ret i8 %r
}
define i8 @tgt_unused_allocation(i8 %x) {
  ret i8 %x
}

define i8 @src_zeroed() {
  %p = call ptr @calloc(i64 2, i64 4)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_zeroed() {
  ret i8 0
}

define i8 @src_moved(i8 %x) {
  %p = call ptr @malloc(i64 1)
  store i8 %x, ptr %p
  %q = call ptr @realloc(ptr %p, i64 2)
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_moved(i8 %x) {
  ret i8 %x
}

define void @src_store_before_free(ptr %p) {
  store i8 1, ptr %p
  call void @free(ptr %p)
  ret void
}
define void @tgt_store_before_free(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define i64 @src_length() {
  %r = call i64 @strlen(ptr @text)
  ret i64 %r
}
define i64 @tgt_length() {
  ret i64 3
}

define i1 @src_equality(ptr %p, ptr %q) {
  %o = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  %r = icmp eq i32 %o, 0
  ret i1 %r
}
define i1 @tgt_equality(ptr %p, ptr %q) {
  %o = call i32 @bcmp(ptr %p, ptr %q, i64 2)
  %r = icmp eq i32 %o, 0
  ret i1 %r
}

define ptr @src_set_and_copy(ptr noundef %p) {
  %a = call ptr @memset(ptr %p, i32 0, i64 1)
  %r = call ptr @memcpy(ptr %a, ptr @text, i64 1)
  ret ptr %r
}
define ptr @tgt_set_and_copy(ptr noundef %p) {
  store i8 97, ptr %p
  ret ptr %p
}

define i32 @src_first_set() {
  %r = call i32 @ffs(i32 12)
  ret i32 %r
}
define i32 @tgt_first_set() {
  ret i32 3
}

define double @src_magnitude(double %x) {
  %r = call double @fabs(double %x)
  ret double %r
}
define double @tgt_magnitude(double %x) {
  %r = call double @llvm.fabs.f64(double %x)
  ret double %r
}
