; A store to a noalias argument does not sink below a call that may longjmp to a caller.
; RUN: opt -passes=mldst-motion -verify-each -S %s | FileCheck %s

declare void @may_jump() nounwind

; CHECK-LABEL: @seen_after_jump(
; CHECK: store i32 1, ptr %p
; CHECK-NEXT: call void @may_jump()
define void @seen_after_jump(ptr noalias %p, i1 %c) nounwind {
entry:
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  call void @may_jump()
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}
