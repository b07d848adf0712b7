; RUN: opt -passes=always-inline -S %s | FileCheck %s
; "tail" promises that the callee does not touch the caller's stack.

declare void @work(ptr)
declare void @work_on_copy(ptr byval(i8))

define internal void @passes_on(ptr %p) alwaysinline {
  tail call void @work(ptr %p)
  ret void
}

; CHECK-LABEL: @both_promise(
; CHECK-NEXT:    tail call void @work(
define void @both_promise(ptr %p) {
  tail call void @passes_on(ptr %p)
  ret void
}

define internal void @has_a_copy(ptr byval(i8) %copy) alwaysinline {
  store i8 1, ptr %copy
  tail call void @work_on_copy(ptr byval(i8) %copy)
  ret void
}

; The copy is now an alloca of the caller.
; CHECK-LABEL: @gains_an_alloca(
; CHECK:         {{^}}  call void @work_on_copy(
define void @gains_an_alloca(ptr %p) {
  tail call void @has_a_copy(ptr byval(i8) %p)
  ret void
}
