; Wrong rewrites of calls of the C library.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 4 refuted, 0 undecided

@text = constant [4 x i8] c"abc\00"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)

define i8 @src_use_after_free(ptr %p) {
  %r = load i8, ptr %p
  call void @free(ptr %p)
  ret i8 %r
}
define i8 @tgt_use_after_free(ptr %p) {
  call void @free(ptr %p)
  %r = load i8, ptr %p
  ret i8 %r
}

define ptr @src_returned_contents() {
  %p = call ptr @malloc(i64 1)
  store i8 1, ptr %p
  ret ptr %p
}
define ptr @tgt_returned_contents() {
  %p = call ptr @malloc(i64 1)
  store i8 2, ptr %p
  ret ptr %p
}

define i64 @src_length() {
  %r = call i64 @strlen(ptr @text)
  ret i64 %r
}
define i64 @tgt_length() {
  ret i64 4
}

define i1 @src_order(ptr %p, ptr %q) {
  %o = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  %r = icmp slt i32 %o, 0
  ret i1 %r
}
define i1 @tgt_order(ptr %p, ptr %q) {
  %o = call i32 @bcmp(ptr %p, ptr %q, i64 2)
  %r = icmp slt i32 %o, 0
  ret i1 %r
}
