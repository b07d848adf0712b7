; RUN: opt -passes=jump-threading -S %s | FileCheck %s

declare void @log(i32)
declare void @barrier() convergent

; CHECK-LABEL: @flag_from_an_arm(
; CHECK: br i1 %c, label %yes, label %no
; CHECK: yes:
; CHECK-NEXT: call void @log(i32 1)
; CHECK-NEXT: ret i32 10
define i32 @flag_from_an_arm(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @log(i32 1)
  br label %test
right:
  call void @log(i32 2)
  br label %test
test:
  %flag = phi i1 [ true, %left ], [ false, %right ]
  br i1 %flag, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}

; CHECK-LABEL: @range_from_an_edge(
; CHECK: br i1 %big, label %yes, label %test
define i32 @range_from_an_edge(i32 %x) {
entry:
  %big = icmp sgt i32 %x, 10
  br i1 %big, label %test, label %small
small:
  call void @log(i32 1)
  br label %test
test:
  %positive = icmp sgt i32 %x, 0
  br i1 %positive, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}

; CHECK-LABEL: @stored_flag(
; CHECK: store i32 0, ptr %p
; CHECK-NEXT: br label %yes
; CHECK: load i32, ptr %p
define i32 @stored_flag(i1 %c, ptr %p) {
entry:
  br i1 %c, label %clear, label %test
clear:
  store i32 0, ptr %p
  br label %test
test:
  %v = load i32, ptr %p
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}

; CHECK-LABEL: @overwritten_flag(
; CHECK: store i32 %x, ptr %q
; CHECK-NEXT: br label %test
define i32 @overwritten_flag(i1 %c, ptr %p, ptr %q, i32 %x) {
entry:
  br i1 %c, label %clear, label %test
clear:
  store i32 0, ptr %p
  store i32 %x, ptr %q
  br label %test
test:
  %v = load i32, ptr %p
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}

; The block loses its last predecessor while its phi is still needed further on.
; CHECK-LABEL: @every_edge_leaves(
; CHECK: i32 1, label %yes
; CHECK: %[[V:.*]] = phi i32
; CHECK: ret i32 %[[V]]
define i32 @every_edge_leaves(i32 %x, i32 %y) {
entry:
  switch i32 %x, label %other [ i32 1, label %test
                                i32 2, label %test ]
other:
  call void @log(i32 1)
  br label %test
test:
  %v = phi i32 [ 8, %entry ], [ 8, %entry ], [ %y, %other ]
  %sum = add i32 %x, 1
  %always = icmp ule i32 %sum, -1
  br i1 %always, label %yes, label %no
yes:
  ret i32 %v
no:
  ret i32 0
}

; CHECK-LABEL: @lanes_must_meet(
; CHECK: %flag = phi i1
; CHECK-NEXT: call void @barrier()
; CHECK-NOT: call void @barrier()
define i32 @lanes_must_meet(i1 %c, i1 %d) convergent {
entry:
  br i1 %c, label %left, label %test
left:
  call void @log(i32 1)
  br label %test
test:
  %flag = phi i1 [ true, %left ], [ %d, %entry ]
  call void @barrier()
  br i1 %flag, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}

; Threading the entry edge would give the loop a second way in.
; CHECK-LABEL: @loop_header(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %head
define void @loop_header() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, 4
  br i1 %more, label %body, label %done
body:
  call void @log(i32 %i)
  %next = add i32 %i, 1
  br label %head
done:
  ret void
}
