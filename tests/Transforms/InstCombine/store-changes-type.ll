; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

; The store gives the bytes a new type, so a later read of that type depends on it.
; CHECK-LABEL: @new_type(
; CHECK: store i32 %v, ptr %p
define void @new_type(ptr %p) {
  %v = load i32, ptr %p, !tbaa !0
  store i32 %v, ptr %p, !tbaa !4
  ret void
}

; CHECK-LABEL: @same_type(
; CHECK-NEXT: ret void
define void @same_type(ptr %p) {
  %v = load i32, ptr %p, !tbaa !0
  store i32 %v, ptr %p, !tbaa !0
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !2, i64 0}
