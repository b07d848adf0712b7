; A counter that starts short of its limit, and cannot jump over it, stays between the two.
; RUN: opt -passes=constraint-elimination -S %s | FileCheck %s

; It counts up by one.
; CHECK-LABEL: @up(
; CHECK: call void (...) @use(i1 true, i1 true)
define void @up(i8 %limit) {
entry:
  %enter = icmp uge i8 %limit, 3
  br i1 %enter, label %before, label %done
before:
  br label %head
head:
  %i = phi i8 [ 3, %before ], [ %next, %body ]
  %end = icmp eq i8 %i, %limit
  br i1 %end, label %done, label %body
body:
  %started = icmp uge i8 %i, 3
  %short = icmp ult i8 %i, %limit
  call void (...) @use(i1 %started, i1 %short)
  %next = add i8 %i, 1
  br label %head
done:
  ret void
}

; It counts down by one.
; CHECK-LABEL: @down(
; CHECK: call void (...) @use(i1 true, i1 true)
define void @down(i8 %limit) {
entry:
  %enter = icmp sle i8 %limit, 50
  br i1 %enter, label %before, label %done
before:
  br label %head
head:
  %i = phi i8 [ 50, %before ], [ %next, %body ]
  %end = icmp eq i8 %i, %limit
  br i1 %end, label %done, label %body
body:
  %started = icmp sle i8 %i, 50
  %short = icmp sgt i8 %i, %limit
  call void (...) @use(i1 %started, i1 %short)
  %next = add i8 %i, -1
  br label %head
done:
  ret void
}

; With a limit of 2, it wraps round.
; CHECK-LABEL: @starts_beyond(
; CHECK: call void (...) @use(i1 %started, i1 %short)
define void @starts_beyond(i8 %limit) {
entry:
  %enter = icmp uge i8 %limit, 2
  br i1 %enter, label %before, label %done
before:
  br label %head
head:
  %i = phi i8 [ 3, %before ], [ %next, %body ]
  %end = icmp eq i8 %i, %limit
  br i1 %end, label %done, label %body
body:
  %started = icmp uge i8 %i, 3
  %short = icmp ult i8 %i, %limit
  call void (...) @use(i1 %started, i1 %short)
  %next = add i8 %i, 1
  br label %head
done:
  ret void
}

; Steps of 3 land on the limit.
; CHECK-LABEL: @lands(
; CHECK: call void (...) @use(i1 true, i1 true)
define void @lands(i8 %limit) {
entry:
  %enter = icmp ne i8 %limit, 0
  br i1 %enter, label %before, label %done
before:
  br label %head
head:
  %i = phi i8 [ 3, %before ], [ %next, %body ]
  %end = icmp eq i8 %i, 30
  br i1 %end, label %done, label %body
body:
  %started = icmp uge i8 %i, 3
  %short = icmp ult i8 %i, 30
  call void (...) @use(i1 %started, i1 %short)
  %next = add i8 %i, 3
  br label %head
done:
  ret void
}

; Steps of 3 pass the limit.
; CHECK-LABEL: @jumps_over(
; CHECK: call void (...) @use(i1 %started, i1 %short)
define void @jumps_over(i8 %limit) {
entry:
  %enter = icmp ne i8 %limit, 0
  br i1 %enter, label %before, label %done
before:
  br label %head
head:
  %i = phi i8 [ 3, %before ], [ %next, %body ]
  %end = icmp eq i8 %i, 31
  br i1 %end, label %done, label %body
body:
  %started = icmp uge i8 %i, 3
  %short = icmp ult i8 %i, 31
  call void (...) @use(i1 %started, i1 %short)
  %next = add i8 %i, 3
  br label %head
done:
  ret void
}

; A phi uses its operand on the edge, and a case is an equality.
; CHECK-LABEL: @edges(
; CHECK: phi i1 [ true, %three ], [ %below, %entry ]
define i1 @edges(i8 %x) {
entry:
  %below = icmp ult i8 %x, 4
  switch i8 %x, label %join [ i8 3, label %three ]
three:
  br label %join
join:
  %r = phi i1 [ %below, %three ], [ %below, %entry ]
  ret i1 %r
}

declare void @use(...)
