; RUN: opt -passes=simple-loop-unswitch -S < %s | FileCheck %s --check-prefixes=CHECK,TRIVIAL
; RUN: opt -passes=extra-simple-loop-unswitch-passes -S < %s | FileCheck %s --check-prefixes=CHECK,TRIVIAL
; RUN: opt -passes='simple-loop-unswitch<nontrivial>' -S < %s | FileCheck %s --check-prefixes=CHECK,COPY

declare i8 @lane_sum(i8) convergent nounwind willreturn memory(none)

; CHECK-LABEL: @exit_test(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    br i1 %stop, label %done.split, label %entry.split
define void @exit_test(ptr %p, i1 %stop, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %stop, label %done, label %latch
latch:
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @part_of_test(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    %stop.fr = freeze i1 %stop
; CHECK:         select i1 %first, i1 true, i1 false
define void @part_of_test(ptr %p, i1 %stop, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i8 %i, %n
  %either = select i1 %first, i1 true, i1 %stop
  br i1 %either, label %done, label %latch
latch:
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @exit_case(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    switch i8 %kind, label %entry.split [
; CHECK-NEXT:      i8 4, label %done.split
define void @exit_case(ptr %p, i8 %kind, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  switch i8 %kind, label %latch [ i8 4, label %done ]
latch:
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @inner_branch(
; CHECK-NEXT:  entry:
; TRIVIAL-NEXT:  br label %loop
; COPY-NEXT:     br i1 %write, label %entry.split.us, label %entry.split
; CHECK:         store
; CHECK-NOT:     store
define i8 @inner_branch(ptr %p, i1 %write, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %write, label %then, label %latch
then:
  store volatile i8 %i, ptr %p
  br label %latch
latch:
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}

; CHECK-LABEL: @after_convergent_call(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    br label %loop
define void @after_convergent_call(ptr %p, i1 %stop, i8 %n) convergent {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %v = call i8 @lane_sum(i8 %i)
  br i1 %stop, label %done, label %latch
latch:
  store i8 %v, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
