; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Calls of the C library. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

@word = constant [6 x i8] c"lithe\00"
@buffer = global [6 x i8] c"lithe\00"
@line = constant [4 x i8] c"%s\0A\00"
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr, ptr)
declare i32 @printf(ptr, ...)
declare double @pow(double, double)
declare double @logb(double)

; CHECK-LABEL: @constant_length(
; CHECK-NEXT:    ret i64 5
define i64 @constant_length() {
  %r = call i64 @strlen(ptr @word)
  ret i64 %r
}

; CHECK-LABEL: @keeps_length_of_writable_text(
; CHECK-NEXT:    [[V1:%.+]] = call i64 @strlen(ptr noundef nonnull dereferenceable(1) @buffer)
; CHECK-NEXT:    ret i64 [[V1]]
define i64 @keeps_length_of_writable_text() {
  %r = call i64 @strlen(ptr @buffer)
  ret i64 %r
}

; CHECK-LABEL: @keeps_nobuiltin_call(
; CHECK-NEXT:    [[V1:%.+]] = call i64 @strlen(ptr nonnull @word)
; CHECK-NEXT:    ret i64 [[V1]]
define i64 @keeps_nobuiltin_call() {
  %r = call i64 @strlen(ptr @word) nobuiltin
  ret i64 %r
}

; CHECK-LABEL: @is_empty(
; CHECK-NEXT:    [[V1:%.+]] = load i8, ptr %p, align 1
; CHECK-NEXT:    [[V2:%.+]] = icmp eq i8 [[V1]], 0
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @is_empty(ptr %p) {
  %n = call i64 @strlen(ptr %p)
  %r = icmp eq i64 %n, 0
  ret i1 %r
}

; CHECK-LABEL: @constant_copy(
; CHECK-NEXT:    call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 1 dereferenceable(6) %p, ptr noundef nonnull align 1 dereferenceable(6) @word, i64 6, i1 false)
; CHECK-NEXT:    ret ptr %p
define ptr @constant_copy(ptr %p) {
  %r = call ptr @strcpy(ptr %p, ptr @word)
  ret ptr %r
}

; CHECK-LABEL: @print_line(
; CHECK-NEXT:    [[V1:%.+]] = call i32 @puts(ptr nonnull dereferenceable(1) %p)
; CHECK-NEXT:    ret void
define void @print_line(ptr %p) {
  %n = call i32 (ptr, ...) @printf(ptr @line, ptr %p)
  ret void
}

; CHECK-LABEL: @keeps_printf_whose_count_is_used(
; CHECK-NEXT:    [[V1:%.+]] = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @line, ptr %p)
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @keeps_printf_whose_count_is_used(ptr %p) {
  %r = call i32 (ptr, ...) @printf(ptr @line, ptr %p)
  ret i32 %r
}

; CHECK-LABEL: @square(
; CHECK-NEXT:    [[V1:%.+]] = fmul double %a, %a
; CHECK-NEXT:    ret double [[V1]]
define double @square(double noundef %a) {
  %r = call double @pow(double %a, double 2.0) memory(none)
  ret double %r
}

; CHECK-LABEL: @keeps_root_that_may_set_errno(
; CHECK-NEXT:    [[V1:%.+]] = call double @pow(double %a, double 5.000000e-01)
; CHECK-NEXT:    ret double [[V1]]
define double @keeps_root_that_may_set_errno(double %a) {
  %r = call double @pow(double %a, double 0.5)
  ret double %r
}

; CHECK-LABEL: @keeps_names_that_extend_another(
; CHECK-NEXT:    [[V1:%.+]] = call nnan ninf double @logb(double %a)
; CHECK-NEXT:    ret double [[V1]]
define double @keeps_names_that_extend_another(double %a) {
  %r = call nnan ninf double @logb(double %a)
  ret double %r
}
