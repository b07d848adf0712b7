; Right rewrites of calls of the C library.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}16 proved, 0 refuted, 0 undecided

@text = constant [4 x i8] c"abc\00"
@twice = constant [4 x i8] c"aba\00"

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
declare ptr @memchr(ptr, i32, i64)
declare ptr @memrchr(ptr, i32, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare i32 @strncmp(ptr, ptr, i64)
declare i64 @strnlen(ptr, i64)
declare ptr @stpcpy(ptr, ptr)
declare ptr @mempcpy(ptr, ptr, i64)
declare i32 @isdigit(i32)
declare i32 @toascii(i32)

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

define ptr @src_found_within(i64 %n) {
  %r = call ptr @memchr(ptr @twice, i32 98, i64 %n)
  ret ptr %r
}
define ptr @tgt_found_within(i64 %n) {
  %c = icmp ugt i64 %n, 1
  %r = select i1 %c, ptr getelementptr (i8, ptr @twice, i64 1), ptr null
  ret ptr %r
}

define ptr @src_first_match() {
  %r = call ptr @strchr(ptr @twice, i32 97)
  ret ptr %r
}
define ptr @tgt_first_match() {
  ret ptr @twice
}

define [2 x ptr] @src_last_match() {
  %a = call ptr @strrchr(ptr @twice, i32 97)
  %b = call ptr @memrchr(ptr @twice, i32 0, i64 3)
  %s = insertvalue [2 x ptr] poison, ptr %a, 0
  %r = insertvalue [2 x ptr] %s, ptr %b, 1
  ret [2 x ptr] %r
}
define [2 x ptr] @tgt_last_match() {
  ret [2 x ptr] [ptr getelementptr (i8, ptr @twice, i64 2), ptr null]
}

define i32 @src_prefixes(i64 %n) {
  %r = call i32 @strncmp(ptr @twice, ptr @text, i64 %n)
  ret i32 %r
}
define i32 @tgt_prefixes(i64 %n) {
  %c = icmp ugt i64 %n, 2
  %r = sext i1 %c to i32
  ret i32 %r
}

define i64 @src_bounded_length(i64 %n) {
  %r = call i64 @strnlen(ptr @text, i64 %n)
  ret i64 %r
}
define i64 @tgt_bounded_length(i64 %n) {
  %r = call i64 @llvm.umin.i64(i64 %n, i64 3)
  ret i64 %r
}

define ptr @src_appended(ptr %p) {
  %q = call ptr @mempcpy(ptr %p, ptr @text, i64 1)
  %r = call ptr @stpcpy(ptr %q, ptr getelementptr (i8, ptr @text, i64 1))
  ret ptr %r
}
define ptr @tgt_appended(ptr %p) {
  store i32 6513249, ptr %p, align 1
  %r = getelementptr i8, ptr %p, i64 3
  ret ptr %r
}

define i32 @src_digit(i32 %c) {
  %a = call i32 @toascii(i32 %c)
  %r = call i32 @isdigit(i32 %a)
  ret i32 %r
}
define i32 @tgt_digit(i32 %c) {
  %a = and i32 %c, 127
  %d = sub i32 %a, 48
  %b = icmp ult i32 %d, 10
  %r = zext i1 %b to i32
  ret i32 %r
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
