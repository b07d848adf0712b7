; A loop that starts a parallel region in each round gains nothing from unrolling.
; RUN: opt -passes=loop-unroll -S %s | FileCheck %s

declare !callback !0 void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare void @body(ptr, ptr)

; CHECK-LABEL: define void @forks(
; CHECK: @__kmpc_fork_call(
; CHECK-NOT: call
; CHECK: br i1
define void @forks() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @body)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: define void @calls(
; CHECK-COUNT-3: call void @body(
define void @calls() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @body(ptr null, ptr null)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!1}
!1 = !{i64 2, i64 -1, i64 -1, i1 true}
