; RUN: opt -passes=correlated-propagation -S %s | FileCheck %s

declare void @log(i32)
declare void @flag(i1)
declare void @take(ptr)

; CHECK-LABEL: @below_a_hundred(
; CHECK: call void @flag(i1 true)
; CHECK: %open = icmp samesign ult i32 %x, 50
; CHECK: %inc = add nuw nsw i32 %x, 1
; CHECK: udiv i8 {{.*}}, 7
; CHECK: %half = lshr i32 %x, 1
; CHECK: call void @log(i32 %x)
; CHECK: other:
; CHECK-NEXT: %wraps = add i32 %x, 1
define void @below_a_hundred(i32 %x) {
entry:
  %small = icmp ult i32 %x, 100
  br i1 %small, label %inside, label %other
inside:
  %sure = icmp slt i32 %x, 200
  call void @flag(i1 %sure)
  %open = icmp slt i32 %x, 50
  call void @flag(i1 %open)
  %inc = add i32 %x, 1
  call void @log(i32 %inc)
  %weeks = sdiv i32 %x, 7
  call void @log(i32 %weeks)
  %half = ashr i32 %x, 1
  call void @log(i32 %half)
  %masked = and i32 %x, 127
  call void @log(i32 %masked)
  ret void
other:
  %wraps = add i32 %x, 1
  call void @log(i32 %wraps)
  ret void
}

; CHECK-LABEL: define range(i32 10, 13) i32 @cases(
; CHECK: switch i32 %r, label %default.unreachable [
; CHECK-NOT: i32 5,
; CHECK: ]
define i32 @cases(i32 noundef %x) {
entry:
  %r = urem i32 %x, 3
  switch i32 %r, label %never [ i32 0, label %a
                                i32 1, label %b
                                i32 5, label %never
                                i32 2, label %c ]
a:
  ret i32 10
b:
  ret i32 11
c:
  ret i32 12
never:
  ret i32 99
}

; The mask also bounds undef, so it must stay.
; CHECK-LABEL: define range(i32 0, 256) i32 @maybe_undef(
; CHECK: and i32 %v, 255
define i32 @maybe_undef(i1 %c, i8 %byte) {
entry:
  br i1 %c, label %set, label %join
set:
  %wide = zext i8 %byte to i32
  br label %join
join:
  %v = phi i32 [ undef, %entry ], [ %wide, %set ]
  %low = and i32 %v, 255
  ret i32 %low
}

; The division runs whether or not its result is chosen: narrowing it could divide by zero.
; CHECK-LABEL: define range(i16 0, 201) i16 @divisor_outside_the_select(
; CHECK: udiv i16 200, %y
define i16 @divisor_outside_the_select(i16 noundef %y) {
  %small = icmp ult i16 %y, 100
  %q = udiv i16 200, %y
  %r = select i1 %small, i16 %q, i16 0
  ret i16 %r
}

; CHECK-LABEL: @after_an_access(
; CHECK: call void @take(ptr nonnull %p)
; CHECK: call void @take(ptr %q)
define void @after_an_access(ptr %p, ptr %q) {
entry:
  store i8 0, ptr %p
  br label %next
next:
  call void @take(ptr %p)
  call void @take(ptr %q)
  ret void
}

; One address may be the end of an object and the start of another.
@table = global i32 0
; CHECK-LABEL: @equal_address(
; CHECK: ret ptr %p
define ptr @equal_address(ptr %p) {
entry:
  %same = icmp eq ptr %p, @table
  br i1 %same, label %yes, label %no
yes:
  ret ptr %p
no:
  ret ptr null
}
