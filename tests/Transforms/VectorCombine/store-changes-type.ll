; RUN: opt -passes=vector-combine -verify-each -S %s | FileCheck %s

; The store to %q may hit another element, which the store of the whole vector then restores.
; CHECK-LABEL: @overwritten_between(
; CHECK: store <4 x i32>
define void @overwritten_between(ptr %p, ptr %q, i32 %x) {
  %old = load <4 x i32>, ptr %p, !tbaa !0
  store float 1.0, ptr %q, !tbaa !4
  %new = insertelement <4 x i32> %old, i32 %x, i64 1
  store <4 x i32> %new, ptr %p, !tbaa !0
  ret void
}

; CHECK-LABEL: @apart(
; CHECK: store i32 %x
define void @apart(ptr %p, ptr noalias %q, i32 %x) {
  %old = load <4 x i32>, ptr %p, !tbaa !0
  store float 1.0, ptr %q, !tbaa !4
  %new = insertelement <4 x i32> %old, i32 %x, i64 1
  store <4 x i32> %new, ptr %p, !tbaa !0
  ret void
}

; The other elements keep their bytes, but only the store of the whole vector lets them be read as int.
; CHECK-LABEL: @new_type(
; CHECK: store <4 x i32>
define void @new_type(ptr %p, i32 %x) {
  %old = load <4 x i32>, ptr %p, !tbaa !4
  %new = insertelement <4 x i32> %old, i32 %x, i64 1
  store <4 x i32> %new, ptr %p, !tbaa !0
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !2, i64 0}
