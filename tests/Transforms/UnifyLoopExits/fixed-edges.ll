; RUN: opt -passes=unify-loop-exits -S %s | FileCheck %s

; An edge that cannot be redirected keeps its exit, and the others are unified.

declare i8 @next(i8)
declare i32 @personality(...)

; CHECK-LABEL: @one_exit_and_a_handler(
; CHECK-NOT:   loop.exit.guard
; CHECK:       to label %latch unwind label %handler
; CHECK:       br i1 %more, label %head, label %done
define i8 @one_exit_and_a_handler() personality ptr @personality {
entry:
  br label %head
head:
  %n = phi i8 [ 0, %entry ], [ %next, %latch ]
  %next = invoke i8 @next(i8 %n) to label %latch unwind label %handler
latch:
  %more = icmp ult i8 %next, 5
  br i1 %more, label %head, label %done
handler:
  %pad = landingpad { ptr, i32 } cleanup
  ret i8 %n
done:
  ret i8 %next
}

; %sum is used where the handler meets an exit that the hub now leads to.
; CHECK-LABEL: @two_exits_and_a_handler(
; CHECK:       br i1 %hit, label %loop.exit.guard, label %call
; CHECK:       to label %latch unwind label %handler
; CHECK:       br i1 %more, label %head, label %loop.exit.guard
; CHECK:       join:
; CHECK-NEXT:  [[SUM:%.+]] = phi i8
; CHECK-NEXT:  ret i8 [[SUM]]
define i8 @two_exits_and_a_handler(i8 %wanted) personality ptr @personality {
entry:
  br label %head
head:
  %n = phi i8 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i8 %n, %wanted
  br i1 %hit, label %found, label %call
call:
  %sum = add i8 %n, %wanted
  %next = invoke i8 @next(i8 %n) to label %latch unwind label %handler
latch:
  %more = icmp ult i8 %next, 5
  br i1 %more, label %head, label %join
handler:
  %pad = landingpad { ptr, i32 } cleanup
  br label %join
join:
  ret i8 %sum
found:
  ret i8 %n
}

; The handler tries again, so the invoke leaves by its normal edge, with its result.
; CHECK-LABEL: @left_by_the_normal_edge(
; CHECK:       br i1 %more, label %head, label %loop.exit.guard
; CHECK:       ret i8 %next.moved
define i8 @left_by_the_normal_edge() personality ptr @personality {
entry:
  br label %head
head:
  %n = phi i8 [ 0, %entry ], [ %tries, %handler ]
  %next = invoke i8 @next(i8 %n) to label %done unwind label %handler
handler:
  %pad = landingpad { ptr, i32 } cleanup
  %tries = add i8 %n, 1
  %more = icmp ult i8 %tries, 5
  br i1 %more, label %head, label %failed
done:
  ret i8 %next
failed:
  ret i8 0
}

; CHECK-LABEL: @result_past_a_handler(
; CHECK:       loop.exit.guard:
define i8 @result_past_a_handler(i1 %skip, i1 %more) personality ptr @personality {
entry:
  br label %head
head:
  br i1 %skip, label %latch, label %call
call:
  %next = invoke i8 @next(i8 0) to label %done unwind label %handler
latch:
  br i1 %more, label %head, label %failed
handler:
  %pad = landingpad { ptr, i32 } cleanup
  ret i8 1
done:
  ret i8 %next
failed:
  ret i8 0
}

; CHECK-LABEL: @computed_goto(
; CHECK:       br i1 %hit, label %loop.exit.guard, label %jump
; CHECK:       indirectbr ptr %to, [label %latch, label %found]
; CHECK:       br i1 %more, label %head, label %loop.exit.guard
define i8 @computed_goto(i8 %wanted, i1 %goes_on) {
entry:
  %to = select i1 %goes_on, ptr blockaddress(@computed_goto, %latch), ptr blockaddress(@computed_goto, %found)
  br label %head
head:
  %n = phi i8 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i8 %n, %wanted
  br i1 %hit, label %found, label %jump
jump:
  %next = add i8 %n, 1
  indirectbr ptr %to, [label %latch, label %found]
latch:
  %more = icmp ult i8 %next, 5
  br i1 %more, label %head, label %missed
found:
  %result = phi i8 [ %n, %head ], [ 9, %jump ]
  ret i8 %result
missed:
  ret i8 %next
}

; One handler tries again, on a path that has no %next, and the other leaves.
; CHECK-LABEL: @result_and_a_retry(
; CHECK:       loop.exit.guard:
define i8 @result_and_a_retry(i1 %stop, i1 %more) personality ptr @personality {
entry:
  br label %head
head:
  br i1 %stop, label %stopped, label %call
call:
  %next = invoke i8 @next(i8 0) to label %latch unwind label %retry
retry:
  %first = landingpad { ptr, i32 } cleanup
  %ignored = invoke i8 @next(i8 1) to label %head unwind label %handler
latch:
  br i1 %more, label %head, label %done
handler:
  %second = landingpad { ptr, i32 } cleanup
  ret i8 1
stopped:
  ret i8 0
done:
  ret i8 %next
}
