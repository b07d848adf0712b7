; RUN: opt -passes=sccp -S < %s | FileCheck %s
; Constants hold around loops, and ranges hold under branches.

declare i1 @again()
declare void @use(i8)

; CHECK-LABEL: define void @constant_around_a_loop()
; CHECK-NEXT:    entry:
; CHECK-NEXT:    br label %loop
; CHECK-EMPTY:
; CHECK-NEXT:    loop:
; CHECK-NEXT:    br label %latch
; CHECK-EMPTY:
; CHECK-NEXT:    latch:
; CHECK-NEXT:    call void @use(i8 1)
; CHECK-NEXT:    %more = call i1 @again()
; CHECK-NEXT:    br i1 %more, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT:    exit:
; CHECK-NEXT:    ret void
define void @constant_around_a_loop() {
entry:
  br label %loop
loop:
  %v = phi i8 [ 1, %entry ], [ %next, %latch ]
  %same = icmp eq i8 %v, 1
  br i1 %same, label %latch, label %change
change:
  br label %latch
latch:
  %next = phi i8 [ %v, %loop ], [ 2, %change ]
  call void @use(i8 %next)
  %more = call i1 @again()
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @range_under_a_branch(i8 %a)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %small = icmp ult i8 %a, 10
; CHECK-NEXT:    br i1 %small, label %yes, label %no
; CHECK-EMPTY:
; CHECK-NEXT:    yes:
; CHECK-NEXT:    %sum = add nuw nsw i8 %a, 1
; CHECK-NEXT:    %quotient = udiv i8 %sum, 3
; CHECK-NEXT:    call void @use(i8 %quotient)
; CHECK-NEXT:    ret void
; CHECK-EMPTY:
; CHECK-NEXT:    no:
; CHECK-NEXT:    %wraps = add i8 %a, 1
; CHECK-NEXT:    call void @use(i8 %wraps)
; CHECK-NEXT:    ret void
define void @range_under_a_branch(i8 %a) {
entry:
  %small = icmp ult i8 %a, 10
  br i1 %small, label %yes, label %no
yes:
  %sum = add i8 %a, 1
  %quotient = sdiv i8 %sum, 3
  call void @use(i8 %quotient)
  ret void
no:
  %wraps = add i8 %a, 1
  call void @use(i8 %wraps)
  ret void
}

; CHECK-LABEL: define void @cases_out_of_range(i8 %a)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %bit = and i8 %a, 1
; CHECK-NEXT:    switch i8 %bit, label %default.unreachable [
; CHECK-NEXT:    i8 0, label %zero
; CHECK-NEXT:    i8 1, label %one
; CHECK-NEXT:    ]
; CHECK-EMPTY:
; CHECK-NEXT:    zero:
; CHECK-NEXT:    call void @use(i8 0)
; CHECK-NEXT:    ret void
; CHECK-EMPTY:
; CHECK-NEXT:    one:
; CHECK-NEXT:    ret void
; CHECK-EMPTY:
; CHECK-NEXT:    default.unreachable:
; CHECK-NEXT:    unreachable
define void @cases_out_of_range(i8 %a) {
entry:
  %bit = and i8 %a, 1
  switch i8 %bit, label %other [ i8 0, label %zero
    i8 1, label %one
    i8 2, label %other ]
zero:
  call void @use(i8 %bit)
  ret void
one:
  ret void
other:
  call void @use(i8 9)
  ret void
}

; CHECK-LABEL: define void @undef_needs_its_mask(i1 %c, i8 %a)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %low = and i8 %a, 15
; CHECK-NEXT:    br i1 %c, label %side, label %join
; CHECK-EMPTY:
; CHECK-NEXT:    side:
; CHECK-NEXT:    br label %join
; CHECK-EMPTY:
; CHECK-NEXT:    join:
; CHECK-NEXT:    %v = phi i8 [ %low, %entry ], [ undef, %side ]
; CHECK-NEXT:    %masked = and i8 %v, 15
; CHECK-NEXT:    call void @use(i8 %masked)
; CHECK-NEXT:    ret void
define void @undef_needs_its_mask(i1 %c, i8 %a) {
entry:
  %low = and i8 %a, 15
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %v = phi i8 [ %low, %entry ], [ undef, %side ]
  %masked = and i8 %v, 15
  call void @use(i8 %masked)
  ret void
}
