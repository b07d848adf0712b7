; RUN: opt -passes=loop-distribute -verify-each -S %s | FileCheck %s

; The float may be stored over an integer, whatever the tags say. So the loop is split only behind a check of the bounds.
; CHECK-LABEL: @other_type(
; CHECK: icmp {{.*}} ptr
; CHECK: loop.part1:
define void @other_type(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here, !tbaa !0
  %new = mul i32 %old, 3
  store i32 %new, ptr %ahead, !tbaa !0
  %other = getelementptr inbounds float, ptr %b, i64 %i
  store float 7.0, ptr %other, !tbaa !4
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit, !llvm.loop !6
exit:
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !2, i64 0}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.distribute.enable", i1 true}
