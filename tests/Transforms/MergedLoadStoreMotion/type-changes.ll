; RUN: opt -passes=mldst-motion -verify-each -S %s | FileCheck %s

; The store to %q may give the same memory a new type, so it must come last.
; CHECK-LABEL: @past_store(
; CHECK: store i64 1, ptr %p
; CHECK-NEXT: store i64 3, ptr %q
define void @past_store(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  store i64 1, ptr %p, !tbaa !0
  store i64 3, ptr %q, !tbaa !4
  br label %foot
right:
  store i64 2, ptr %p, !tbaa !0
  br label %foot
foot:
  ret void
}

; A load of another type cannot read the store.
; CHECK-LABEL: @past_load(
; CHECK: foot:
; CHECK: store i64 %.sink, ptr %p
define i64 @past_load(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  store i64 1, ptr %p, !tbaa !0
  %v = load i64, ptr %q, !tbaa !4
  br label %foot
right:
  store i64 2, ptr %p, !tbaa !0
  br label %foot
foot:
  %r = phi i64 [ %v, %left ], [ 0, %right ]
  ret i64 %r
}

!0 = !{!1, !1, i64 0}
!1 = !{!"long", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"long long", !2, i64 0}
