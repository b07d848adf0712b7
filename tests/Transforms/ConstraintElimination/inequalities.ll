; RUN: opt -passes=constraint-elimination -S %s | FileCheck %s

declare void @flag(i1)

; CHECK-LABEL: @chain(
; CHECK: inside:
; CHECK: call void @flag(i1 true)
; CHECK: call void @flag(i1 %wrapped)
; CHECK: call void @flag(i1 %signed)
; CHECK: outside:
; CHECK: call void @flag(i1 %unguarded)
define void @chain(i8 %i, i8 %n, i8 %len) {
entry:
  %first = icmp ult i8 %i, %n
  %second = icmp ule i8 %n, %len
  %both = and i1 %first, %second
  br i1 %both, label %inside, label %outside
inside:
  %next = add nuw i8 %i, 1
  %fits = icmp ule i8 %next, %len
  call void @flag(i1 %fits)
  %previous = sub i8 %i, 1
  %wrapped = icmp ult i8 %previous, %len
  call void @flag(i1 %wrapped)
  %signed = icmp slt i8 %i, %len
  call void @flag(i1 %signed)
  ret void
outside:
  %unguarded = icmp ult i8 %i, %len
  call void @flag(i1 %unguarded)
  ret void
}

; CHECK-LABEL: @addresses(
; CHECK: call void @flag(i1 true)
; CHECK: call void @flag(i1 %before)
define void @addresses(ptr %p, i64 %i) {
  %inside = getelementptr inbounds i32, ptr %p, i64 3
  %after = icmp ugt ptr %inside, %p
  call void @flag(i1 %after)
  %anywhere = getelementptr inbounds i32, ptr %p, i64 %i
  %before = icmp ult ptr %anywhere, %p
  call void @flag(i1 %before)
  ret void
}

; CHECK-LABEL: @counter(
; CHECK: call void @flag(i1 true)
define void @counter(i8 %n) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %end = icmp eq i8 %i, %n
  br i1 %end, label %done, label %body
body:
  %in = icmp ult i8 %i, %n
  call void @flag(i1 %in)
  %next = add i8 %i, 1
  br label %head
done:
  ret void
}

; Steps of 3 can jump over the limit.
; CHECK-LABEL: @striding_counter(
; CHECK: call void @flag(i1 %in)
define void @striding_counter(i8 %n) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %end = icmp eq i8 %i, %n
  br i1 %end, label %done, label %body
body:
  %in = icmp ult i8 %i, %n
  call void @flag(i1 %in)
  %next = add i8 %i, 3
  br label %head
done:
  ret void
}

; CHECK-LABEL: @implied_by_sibling(
; CHECK: ret i1 %strict
define i1 @implied_by_sibling(i8 %x, i8 %y) {
  %strict = icmp slt i8 %x, %y
  %weak = icmp sle i8 %x, %y
  %both = select i1 %strict, i1 %weak, i1 false
  ret i1 %both
}
