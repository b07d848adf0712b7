; A nounwind call may longjmp to a caller, which then reads the memory of a noalias argument.
; RUN: opt -passes=dse -verify-each -S %s | FileCheck %s

declare void @may_jump() nounwind
declare void @comes_back() nounwind willreturn

; CHECK-LABEL: @seen_after_jump(
; CHECK-NEXT: store i32 1, ptr %p
define void @seen_after_jump(ptr noalias %p) nounwind {
  store i32 1, ptr %p
  call void @may_jump()
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @no_jump(
; CHECK-NEXT: call void @comes_back()
define void @no_jump(ptr noalias %p) nounwind {
  store i32 1, ptr %p
  call void @comes_back()
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @dead_after_jump(
; CHECK-NEXT: call void @may_jump()
define void @dead_after_jump(ptr noalias dead_on_unwind %p) nounwind {
  store i32 1, ptr %p
  call void @may_jump()
  store i32 2, ptr %p
  ret void
}
