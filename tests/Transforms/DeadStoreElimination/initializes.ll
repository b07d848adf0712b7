; RUN: opt -passes=dse -verify-each -S %s | FileCheck %s
; "initializes" speaks only of accesses through its own argument, in a call that returns.

declare void @fill(ptr initializes((0, 4)), ptr) memory(argmem: readwrite)

; CHECK-LABEL: @dead(
; CHECK-NEXT: call void @fill(
define void @dead(ptr %p, ptr noalias %q) {
  store i32 1, ptr %p
  call void @fill(ptr %p, ptr %q) nounwind nosync
  ret void
}

; CHECK-LABEL: @may_unwind(
; CHECK-NEXT: store i32 1
define void @may_unwind(ptr %p, ptr noalias %q) {
  store i32 1, ptr %p
  call void @fill(ptr %p, ptr %q) nosync
  ret void
}

; CHECK-LABEL: @other_argument(
; CHECK-NEXT: store i32 1
define void @other_argument(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @fill(ptr %p, ptr %q) nounwind nosync
  ret void
}

@flag = global i32 0
@data = global i32 0

; The callee may let another thread read @data, and wait for it, before it writes there.
; CHECK-LABEL: @other_thread(
; CHECK-NEXT: store i32 1
define void @other_thread() {
  store i32 1, ptr @data
  call void @fill(ptr @data, ptr @flag) nounwind
  ret void
}
