; RUN: opt -passes=loop-sink -verify-each -S %s | FileCheck %s
; Memory with an immutable type tag never changes, but the loop may free it.

declare i1 @release(ptr)
declare void @report(i32)

; CHECK-LABEL: @drain(
; CHECK-NEXT: entry:
; CHECK-NEXT: %size = load
define void @drain(ptr %table) !prof !{!"function_entry_count", i64 100} {
entry:
  %size = load i32, ptr %table, !tbaa !2
  br label %round
round:
  %failed = call i1 @release(ptr %table)
  br i1 %failed, label %cold, label %latch, !prof !{!"branch_weights", i32 1, i32 2000}
cold:
  call void @report(i32 %size)
  br label %latch
latch:
  %again = call i1 @release(ptr null)
  br i1 %again, label %round, label %done, !prof !{!"branch_weights", i32 1, i32 1}
done:
  ret void
}

!0 = !{!"types"}
!1 = !{!"table", !0, i64 0}
!2 = !{!1, !1, i64 0, i64 1}
