; Memory that is only freed need not be allocated, if both calls are of one family.
; RUN: opt -passes='inferattrs,function(instcombine,gvn)' -S %s | FileCheck %s

; CHECK-LABEL: @matched(
; CHECK-NEXT: ret void
define void @matched(ptr %text) {
  %one = call ptr @_Znwm(i64 4)
  call void @_ZdlPv(ptr %one)
  %many = call ptr @_ZnamSt11align_val_t(i64 64, i64 32)
  call void @_ZdaPvSt11align_val_t(ptr %many, i64 32)
  %copy = call ptr @strdup(ptr %text)
  %longer = call ptr @realloc(ptr %copy, i64 100)
  call void @free(ptr %longer)
  %aligned = call ptr @aligned_alloc(i64 32, i64 64)
  call void @free(ptr %aligned)
  ret void
}

; CHECK-LABEL: @mismatched(
; CHECK: @_Znam(
; CHECK: @_ZdlPv(
define void @mismatched() {
  %many = call ptr @_Znam(i64 4)
  call void @_ZdlPv(ptr %many)
  ret void
}

; CHECK-LABEL: @zeroed(
; CHECK: ret i8 0
define i8 @zeroed() {
  %block = call ptr @calloc(i64 1, i64 4)
  %first = load i8, ptr %block
  ret i8 %first
}

; An allocation that fails sets errno.
; CHECK-LABEL: @failure(
; CHECK: call {{.*}}@malloc(
; CHECK: load i32, ptr %errno
define i32 @failure(i64 %size, ptr %out) {
  %errno = call ptr @__errno_location()
  store i32 0, ptr %errno
  %block = call ptr @malloc(i64 %size)
  %error = load i32, ptr %errno
  store ptr %block, ptr %out
  ret i32 %error
}

declare ptr @__errno_location() memory(none) nounwind willreturn
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare ptr @aligned_alloc(i64, i64)
declare ptr @strdup(ptr)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare ptr @_Znam(i64)
declare ptr @_ZnamSt11align_val_t(i64, i64)
declare void @_ZdlPv(ptr)
declare void @_ZdaPvSt11align_val_t(ptr, i64)
