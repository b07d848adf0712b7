; RUN: opt -passes=unify-loop-exits -S %s | FileCheck %s

; CHECK-LABEL: @two_exits(
; CHECK:       br i1 %hit, label %loop.exit.guard, label %latch
; CHECK:       br i1 %more, label %head, label %loop.exit.guard
; CHECK:       ret i8 %next.moved
; CHECK:       loop.exit.guard:
; CHECK-NEXT:  %next.moved = phi i8 [ poison, %head ], [ %next, %latch ]
; CHECK-NEXT:  %Guard.found = phi i1 [ true, %head ], [ false, %latch ]
; CHECK-NEXT:  br i1 %Guard.found, label %found, label %missed
define i8 @two_exits(i8 %wanted) {
entry:
  br label %head
head:
  %n = phi i8 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i8 %n, %wanted
  br i1 %hit, label %found, label %latch
latch:
  %next = add i8 %n, 1
  %more = icmp ult i8 %next, 5
  br i1 %more, label %head, label %missed
found:
  ret i8 0
missed:
  ret i8 %next
}

; CHECK-LABEL: @out_of_a_switch(
; CHECK:       loop.exit.guard:
define i8 @out_of_a_switch(i8 %start) {
entry:
  br label %head
head:
  %n = phi i8 [ %start, %entry ], [ %next, %head ]
  %next = lshr i8 %n, 1
  switch i8 %n, label %head [ i8 0, label %low  i8 2, label %low  i8 3, label %high ]
low:
  %was = phi i8 [ %n, %head ], [ %n, %head ]
  ret i8 %was
high:
  ret i8 %next
}

; CHECK-LABEL: @one_exit(
; CHECK-NOT:   guard
define void @one_exit(i1 %a, i1 %b) {
entry:
  br label %head
head:
  br i1 %a, label %done, label %latch
latch:
  br i1 %b, label %done, label %head
done:
  ret void
}
