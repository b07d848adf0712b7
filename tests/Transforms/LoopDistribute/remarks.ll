; RUN: opt -passes=loop-distribute -enable-loop-distribute -runtime-memory-check-threshold=0 -pass-remarks=distribute \
; RUN:   -pass-remarks-missed=distribute -disable-output %s 2>&1 | FileCheck %s

declare void @effect()

; CHECK: distributed loop into 2 loops
define i32 @result_gets_a_loop(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here
  %new = mul i32 %old, 3
  store i32 %new, ptr %ahead
  %last = load i32, ptr %b
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %last
}

; CHECK-NEXT: loop not distributed: it needs too many run-time checks
define void @check(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here
  %new = mul i32 %old, 3
  store i32 %new, ptr %ahead
  %other = getelementptr inbounds i32, ptr %b, i64 %i
  store i32 7, ptr %other
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-NEXT: loop not distributed: no cycle of dependences can be set apart
define void @only_a_cycle(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here
  %new = mul i32 %old, 3
  store i32 %new, ptr %ahead
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-NEXT: loop not distributed: the effects of a call are not understood
define void @call(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here
  %new = mul i32 %old, 3
  store i32 %new, ptr %ahead
  call void @effect()
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-NEXT: loop not distributed: an instruction cannot be copied
define void @freeze(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here
  %new = mul i32 %old, 3
  store i32 %new, ptr %ahead
  %any = freeze i32 poison
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-NEXT: loop not distributed: it is not left by one test at its end
define void @test_at_the_top(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %latch, label %exit
latch:
  br label %loop
exit:
  ret void
}

; The last store needs what the recurrence overwrites in the same round.
; CHECK-NEXT: loop not distributed: no cycle of dependences can be set apart
define void @read_before_it_is_overwritten(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %ahead = getelementptr inbounds i32, ptr %a, i64 %next
  %old = load i32, ptr %here
  %doomed = load i32, ptr %ahead
  store i32 %old, ptr %ahead
  %other = getelementptr inbounds i32, ptr %b, i64 %i
  store i32 %doomed, ptr %other
  %again = icmp ult i64 %next, 6
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
