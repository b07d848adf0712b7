; RUN: opt -passes=instsimplify -verify-each -S %s | FileCheck %s

; A select that hands a phi its own earlier value adds no class to it, unless nsz lets it give the other zero.

declare i1 @again(float)

define void @any_zero(i1 %c) {
; CHECK-LABEL: @any_zero(
; CHECK:         call i1 @again(float %sum)
entry:
  br label %loop

loop:
  %p = phi float [ 0.0, %entry ], [ %next, %loop ]
  %sum = fadd float %p, 0.0
  %more = call i1 @again(float %sum)
  %next = select nsz i1 %c, float %p, float 1.0
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

define void @same_zero(i1 %c) {
; CHECK-LABEL: @same_zero(
; CHECK:         call i1 @again(float %p)
entry:
  br label %loop

loop:
  %p = phi float [ 0.0, %entry ], [ %next, %loop ]
  %sum = fadd float %p, 0.0
  %more = call i1 @again(float %sum)
  %next = select i1 %c, float %p, float 1.0
  br i1 %more, label %loop, label %exit

exit:
  ret void
}
