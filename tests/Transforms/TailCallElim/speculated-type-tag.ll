; RUN: opt -passes=tailcallelim -verify-each -S %s | FileCheck %s
; The load moves above a call that may never return. Its type tag holds only where it ran.

; CHECK-LABEL: @sum(
; CHECK: %value = load i32, ptr @cell, align 4{{$}}
; CHECK-NOT: call
; CHECK: br label %tailrecurse
@cell = global i32 0

define i32 @sum(i32 %n) memory(read) nounwind {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %next = sub i32 %n, 2
  %rest = call i32 @sum(i32 %next)
  %value = load i32, ptr @cell, !tbaa !2
  %total = add i32 %rest, %value
  ret i32 %total
end:
  ret i32 0
}

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
