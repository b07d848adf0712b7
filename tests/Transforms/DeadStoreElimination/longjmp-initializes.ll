; A nounwind callee may longjmp before it has initialized its argument, and a caller then reads the old value.
; RUN: opt -passes=dse -verify-each -S %s | FileCheck %s

declare void @may_jump(ptr captures(none) initializes((0, 4))) nounwind
declare void @comes_back(ptr captures(none) initializes((0, 4))) nounwind willreturn

; CHECK-LABEL: @seen_after_jump(
; CHECK-NEXT: store i32 1, ptr %p
define void @seen_after_jump(ptr noalias %p) nounwind {
  store i32 1, ptr %p
  call void @may_jump(ptr %p)
  ret void
}

; CHECK-LABEL: @no_jump(
; CHECK-NEXT: call void @comes_back(
define void @no_jump(ptr noalias %p) nounwind {
  store i32 1, ptr %p
  call void @comes_back(ptr %p)
  ret void
}
