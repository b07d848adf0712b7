; RUN: opt -passes=loop-simplifycfg -S < %s | FileCheck %s

; CHECK-LABEL: @dead_arm(
; CHECK-NOT:     store
; CHECK:         br i1 %more, label %loop, label %done
define void @dead_arm(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 false, label %never, label %latch
never:
  store volatile i8 %i, ptr %p
  br label %latch
latch:
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Removing a whole loop is the job of loop-deletion.
; CHECK-LABEL: @dead_back_edge(
; CHECK:         br i1 true, label %done, label %latch
define void @dead_back_edge(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 true, label %done, label %latch
latch:
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
