; RUN: opt -passes=loop-instsimplify -S < %s | FileCheck %s

; The phi folds only once its operand has. The exit keeps its phi, as LCSSA form asks.
; CHECK-LABEL: @around_the_loop(
; CHECK-NOT:     %kept
; CHECK:         store volatile i8 %x
; CHECK:       done:
; CHECK-NEXT:    phi i8 [ %i, %loop ]
define i8 @around_the_loop(ptr %p, i8 %x, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %kept = phi i8 [ %x, %entry ], [ %same, %loop ]
  %same = or i8 %kept, 0
  store volatile i8 %same, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}
