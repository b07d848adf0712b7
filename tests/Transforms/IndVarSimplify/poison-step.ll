; Poison in the step of a variable does not reach its first value. It does reach start + step * 0.
; RUN: opt -S -passes=indvars -verify-each %s | FileCheck %s

target datalayout = "n8"

declare void @use(i8)

; CHECK-LABEL: @value_before_step(
; CHECK: [[STEP:%.*]] = freeze i8 %s
; CHECK: mul i8 [[STEP]], %n
define i8 @value_before_step(i8 %s, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i8 [ 7, %entry ], [ %x.next, %loop ]
  %i.next = add i8 %i, 1
  %x.next = add i8 %x, %s
  %done = icmp eq i8 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %x
}

; CHECK-LABEL: @value_after_step(
; CHECK-NOT: freeze
; CHECK: mul i8
define i8 @value_after_step(i8 %s, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i8 [ 7, %entry ], [ %x.next, %loop ]
  %i.next = add i8 %i, 1
  %x.next = add i8 %x, %s
  %done = icmp eq i8 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %x.next
}

; CHECK-LABEL: @surely_steps(
; CHECK-NOT: freeze
; CHECK: mul i8 %s, 5
define i8 @surely_steps(i8 %s) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i8 [ 7, %entry ], [ %x.next, %loop ]
  %i.next = add i8 %i, 1
  %x.next = add i8 %x, %s
  %done = icmp eq i8 %i, 5
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %x
}

; The count of the second loop is the last value of %x, which the first loop goes on computing.
; CHECK-LABEL: @count_of_next_loop(
; CHECK-NOT: mul
; CHECK: phi i8 [ %x, %first ]
; CHECK-NOT: mul
; CHECK: ret i8
define i8 @count_of_next_loop(i8 %s, i8 %n) {
entry:
  br label %first
first:
  %i = phi i8 [ 0, %entry ], [ %i.next, %first ]
  %x = phi i8 [ 7, %entry ], [ %x.next, %first ]
  call void @use(i8 %x)
  %i.next = add i8 %i, 1
  %x.next = add i8 %x, %s
  %done = icmp eq i8 %i, %n
  br i1 %done, label %second, label %first
second:
  %j = phi i8 [ 0, %first ], [ %j.next, %second ]
  %j.next = add i8 %j, 1
  %over = icmp eq i8 %j, %x
  br i1 %over, label %exit, label %second
exit:
  ret i8 %j
}

; The two variables have one recurrence, but only %early is poison in the first round.
; CHECK-LABEL: @poison_at_once(
; CHECK: call void @use(i8 %late)
define void @poison_at_once(i8 noundef %amount, ptr %p) {
entry:
  %s = shl i8 1, %amount
  %zero = mul i8 %s, 0
  br label %loop
loop:
  %early = phi i8 [ %zero, %entry ], [ %early.next, %loop ]
  %late = phi i8 [ 0, %entry ], [ %late.next, %loop ]
  store i8 %early, ptr %p
  call void @use(i8 %late)
  %early.next = add i8 %early, %s
  %late.next = add i8 %late, %s
  %done = load volatile i1, ptr %p
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
