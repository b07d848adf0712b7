; RUN: opt -passes=loop-deletion -check-semantics -S %s | FileCheck %s

; CHECK-LABEL: @counted(
; CHECK-NEXT: entry:
; CHECK-NEXT: %twice = shl i32 %n, 1
; CHECK-NEXT: br label %done
define i32 @counted(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %twice = shl i32 %n, 1
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret i32 %twice
}

; CHECK-LABEL: @result_is_used(
; CHECK: br i1 %more
; CHECK: phi i32 [ %i, %loop ]
define i32 @result_is_used(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}

; CHECK-LABEL: @stores(
; CHECK: store i32 %i
; CHECK: br i1 %more
define void @stores(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @may_not_end(
; CHECK: br i1 %more
define void @may_not_end(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @must_end(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %done
define void @must_end(i32 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @never_entered(
; CHECK-NOT: call
; CHECK: ret void
define void @never_entered() {
entry:
  br i1 false, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @see(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Only the first iteration is known, and it leaves.
; CHECK-LABEL: @runs_once(
; CHECK: call void @see
; CHECK-NOT: label %loop
; CHECK: ret void
define void @runs_once(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @see(i32 %i)
  %product = mul i32 %i, %n
  %next = load i32, ptr @state
  %more = icmp ne i32 %product, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @inner_may_not_end(
; CHECK: br i1 %go, label %latch, label %wait
define void @inner_may_not_end(i1 %go) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %wait
wait:
  br i1 %go, label %latch, label %wait
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

@state = global i32 0
declare void @see(i32)
