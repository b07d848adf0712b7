; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; What reads no memory may still promise that some is there. It does not sink past a call that may free that memory.

declare void @free(ptr)
declare i64 @hash(ptr) memory(none) nounwind willreturn
declare i64 @hash_object(ptr dereferenceable(8)) memory(none) nounwind willreturn
declare ptr @member(ptr) memory(none) nounwind willreturn

; CHECK-LABEL: @promise_of_callee(
; CHECK-NEXT: %v =
define i64 @promise_of_callee(ptr %p, i64 %n, i1 %c) {
  %v = call i64 @hash_object(ptr %p)
  call void @free(ptr %p)
  br i1 %c, label %used, label %unused
used:
  ret i64 %v
unused:
  ret i64 0
}

; CHECK-LABEL: @promise_of_argument(
; CHECK-NEXT: %v =
define i64 @promise_of_argument(ptr %p, i64 %n, i1 %c) {
  %v = call i64 @hash(ptr dereferenceable_or_null(8) %p)
  call void @free(ptr %p)
  br i1 %c, label %used, label %unused
used:
  ret i64 %v
unused:
  ret i64 0
}

; CHECK-LABEL: @promise_of_result(
; CHECK-NEXT: %v =
define ptr @promise_of_result(ptr %p, i64 %n, i1 %c) {
  %v = call dereferenceable(8) ptr @member(ptr %p)
  call void @free(ptr %p)
  br i1 %c, label %used, label %unused
used:
  ret ptr %v
unused:
  ret ptr null
}

; CHECK-LABEL: @promise_of_cast(
; CHECK-NEXT: %v =
define ptr @promise_of_cast(ptr %p, i64 %n, i1 %c) {
  %v = inttoptr i64 %n to ptr, !dereferenceable !{i64 8}
  call void @free(ptr %p)
  br i1 %c, label %used, label %unused
used:
  ret ptr %v
unused:
  ret ptr null
}

; CHECK-LABEL: @no_promise(
; CHECK: used:
; CHECK-NEXT: %v =
define i64 @no_promise(ptr %p, i64 %n, i1 %c) {
  %v = call i64 @hash(ptr %p)
  call void @free(ptr %p)
  br i1 %c, label %used, label %unused
used:
  ret i64 %v
unused:
  ret i64 0
}

; CHECK-LABEL: @nothing_is_freed(
; CHECK: used:
; CHECK-NEXT: %v =
define i64 @nothing_is_freed(ptr %p, i64 %n, i1 %c) {
  %v = call i64 @hash_object(ptr %p)
  store i64 0, ptr %p
  br i1 %c, label %used, label %unused
used:
  ret i64 %v
unused:
  ret i64 0
}
