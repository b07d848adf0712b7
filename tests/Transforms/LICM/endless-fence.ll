; A fence is progress. Without it, an endless loop under mustprogress would be undefined behaviour.
; RUN: opt -S -passes='loop-mssa(licm)' -verify-each %s | FileCheck %s

; CHECK-LABEL: @halt(
; CHECK: loop:
; CHECK-NEXT: fence
define void @halt() mustprogress {
entry:
  br label %loop
loop:
  fence syncscope("singlethread") seq_cst
  br label %loop
}

; CHECK-LABEL: @outer_loop_must_progress(
; CHECK: inner:
; CHECK-NEXT: fence
define void @outer_loop_must_progress(i1 %stay, i1 %again) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  fence seq_cst
  br i1 %stay, label %inner, label %latch
latch:
  br i1 %again, label %outer, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @counted(
; CHECK: fence
; CHECK: loop:
define void @counted(i32 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  fence seq_cst
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
