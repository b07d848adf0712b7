; RUN: opt -passes=gvn -S %s | FileCheck %s --check-prefixes=CHECK,TAGS
; RUN: opt -passes=gvn -aa-pipeline=basic-aa -S %s | FileCheck %s --check-prefixes=CHECK,BASIC
; RUN: not opt -passes=gvn -aa-pipeline=crystal-ball -S %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: no alias analysis "crystal-ball"

; CHECK-LABEL: @other_type(
; TAGS: ret i32 1
; BASIC: ret i32 %v
define i32 @other_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !5
  store float 0.0, ptr %q, !tbaa !6
  %v = load i32, ptr %p, !tbaa !5
  ret i32 %v
}

; CHECK-LABEL: @other_field(
; TAGS: ret i32 1
; BASIC: ret i32 %v
define i32 @other_field(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !8
  store i32 2, ptr %q, !tbaa !9
  %v = load i32, ptr %p, !tbaa !8
  ret i32 %v
}

; CHECK-LABEL: @field_and_plain(
; CHECK: ret i32 %v
define i32 @field_and_plain(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !9
  store i32 2, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !9
  ret i32 %v
}

; CHECK-LABEL: @bytes_alias_all(
; CHECK: ret i32 %v
define i32 @bytes_alias_all(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !5
  store i8 0, ptr %q, !tbaa !7
  %v = load i32, ptr %p, !tbaa !5
  ret i32 %v
}

; CHECK-LABEL: @other_scope(
; TAGS: ret i32 1
; BASIC: ret i32 %v
define i32 @other_scope(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q, !noalias !12
  %v = load i32, ptr %p, !alias.scope !12
  ret i32 %v
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!2, !2, i64 0}
!6 = !{!3, !3, i64 0}
!7 = !{!1, !1, i64 0}
!8 = !{!4, !2, i64 0}
!9 = !{!4, !2, i64 4}
!10 = distinct !{!10}
!11 = distinct !{!11, !10}
!12 = !{!11}
