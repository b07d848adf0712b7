; RUN: opt -passes=adce -S %s | FileCheck %s

declare void @log(i32)

; A sum that only feeds itself goes; the loop stays, since it may never end.
; CHECK-LABEL: @unused_sum(
; CHECK-NOT: %sum
; CHECK: br i1 %more, label %loop, label %done
define void @unused_sum(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %sum.next, %loop ]
  %sum.next = add i8 %sum, %i
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @idle_branch(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %join
; CHECK-NOT: mul
; CHECK: ret i32 %x
define i32 @idle_branch(i32 %x) {
entry:
  %small = icmp ult i32 %x, 9
  br i1 %small, label %arm, label %join
arm:
  %square = mul i32 %x, %x
  br label %join
join:
  %unused = phi i32 [ %square, %arm ], [ 0, %entry ]
  ret i32 %x
}

; CHECK-LABEL: @decides_a_phi(
; CHECK: br i1 %c, label %arm, label %join
define i32 @decides_a_phi(i1 %c) {
entry:
  br i1 %c, label %arm, label %join
arm:
  br label %join
join:
  %r = phi i32 [ 1, %arm ], [ 2, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @decides_a_call(
; CHECK: br i1 %c, label %arm, label %join
; CHECK: call void @log
define void @decides_a_call(i1 %c) {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @log(i32 1)
  br label %join
join:
  ret void
}
