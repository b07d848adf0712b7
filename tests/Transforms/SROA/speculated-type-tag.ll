; RUN: opt -passes=sroa -verify-each -check-semantics -S %s | FileCheck %s
; The type tag holds only for the arm that is chosen. On the other, the memory may have any type, and a later
; load without a tag could be merged with this one.

; CHECK-LABEL: @pick(
; CHECK-NEXT: = load i32, ptr %other, align 4{{$}}
; CHECK-NEXT: select i1 %local, i32 1,
define i32 @pick(i1 %local, ptr align 4 dereferenceable(4) %other) {
  %slot = alloca i32
  store i32 1, ptr %slot
  %from = select i1 %local, ptr %slot, ptr %other
  %value = load i32, ptr %from, !tbaa !2
  ret i32 %value
}

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
