; RUN: opt -passes=gvn -S %s | FileCheck %s

; An access to a whole struct meets those to the types inside it, at any depth, and no others.
; CHECK-LABEL: @whole_struct(
; CHECK-NOT:     load float
; CHECK:         load i32
; CHECK-NOT:     load float
define i32 @whole_struct(ptr %whole, ptr %int, ptr %float, ptr noalias %out) {
  store i32 1, ptr %int, !tbaa !7
  store float 2.0, ptr %float, !tbaa !8
  store i64 0, ptr %whole, !tbaa !6
  %same = load float, ptr %float, !tbaa !8
  store float %same, ptr %out
  %changed = load i32, ptr %int, !tbaa !7
  ret i32 %changed
}

!0 = !{!"root"}
!1 = !{!0, i64 1, !"char"}
!2 = !{!1, i64 4, !"int"}
!3 = !{!1, i64 4, !"float"}
!4 = !{!1, i64 8, !"inner", !2, i64 0, i64 4, !2, i64 4, i64 4}
!5 = !{!1, i64 8, !"outer", !4, i64 0, i64 8}
!6 = !{!5, !5, i64 0, i64 8}
!7 = !{!2, !2, i64 0, i64 4}
!8 = !{!3, !3, i64 0, i64 4}
