; RUN: opt -passes='loop-unroll<count=2>' -S %s | FileCheck %s

; The counter stops at 200, so it passes the signed limit but not the unsigned one.
; CHECK-LABEL: @bounded(
; CHECK: %next = add nuw nsw i8 %i, 1
; CHECK: %next.1 = add nuw i8 %i, 2
define void @bounded(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, 200
  br i1 %more, label %loop, label %done
done:
  ret void
}
