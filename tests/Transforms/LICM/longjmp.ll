; A longjmp leaves a loop without passing an exit, so a store to a noalias argument cannot wait for one.
; RUN: opt -passes='loop-mssa(licm)' -verify-each -S %s | FileCheck %s

declare i1 @may_jump() nounwind
declare i1 @comes_back() nounwind willreturn

; CHECK-LABEL: @seen_after_jump(
; CHECK: %p.promoted = load i32, ptr %p
; CHECK: store i32 %next, ptr %p
; CHECK-NEXT: call i1 @may_jump()
define void @seen_after_jump(ptr noalias %p) nounwind {
entry:
  br label %loop
loop:
  %count = load i32, ptr %p
  %next = add i32 %count, 1
  store i32 %next, ptr %p
  %again = call i1 @may_jump()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @no_jump(
; CHECK: {{^}}exit:
; CHECK: store i32 %{{.*}}, ptr %p
define void @no_jump(ptr noalias %p) nounwind {
entry:
  br label %loop
loop:
  %count = load i32, ptr %p
  %next = add i32 %count, 1
  store i32 %next, ptr %p
  %again = call i1 @comes_back()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
