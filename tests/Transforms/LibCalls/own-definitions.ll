; A program may define a library function by way of another, or forbid builtins.
; RUN: opt -passes=instcombine -S %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

@line = constant [4 x i8] c"%s\0A\00"
@putchar = global i32 0
@letter = constant [2 x i8] c"x\00"

; CHECK-LABEL: @puts(
; CHECK-NEXT: call {{.*}}@printf(
define i32 @puts(ptr %text) {
  call i32 (ptr, ...) @printf(ptr @line, ptr %text)
  ret i32 0
}

; CHECK-LABEL: @memmove(
; CHECK-NEXT: call void @bcopy(
define ptr @memmove(ptr %to, ptr %from, i64 %size) {
  call void @bcopy(ptr %from, ptr %to, i64 %size)
  ret ptr %to
}

; CHECK-LABEL: @exp2(
; CHECK-NEXT: call double @pow(
define double @exp2(double %x) {
  %r = call double @pow(double 2.0, double %x) memory(none)
  ret double %r
}

; CHECK-LABEL: @forbidden(
; CHECK-NEXT: call {{.*}}@printf(
define void @forbidden(ptr %text) "no-builtin-puts" {
  call i32 (ptr, ...) @printf(ptr @line, ptr %text)
  ret void
}

; CHECK-LABEL: @name_is_taken(
; CHECK-NEXT: call {{.*}}@printf(
define void @name_is_taken() {
  call i32 (ptr, ...) @printf(ptr @letter)
  ret void
}

; What was said of bcopy's source must not be said of memmove's destination.
; CHECK-LABEL: @onto_itself(
; CHECK-NOT: readonly
; CHECK: ret void
define void @onto_itself(ptr %both, i64 %size) {
  call void @bcopy(ptr readonly %both, ptr writeonly %both, i64 %size)
  ret void
}

declare i32 @printf(ptr, ...)
declare void @bcopy(ptr, ptr, i64)
declare double @pow(double, double)
