; What each edge says about the values that arrive along it.
; RUN: opt -passes=correlated-propagation -S %s | FileCheck %s

; CHECK-LABEL: @constant_on_its_edge(
; CHECK: phi i8 [ 3, %entry ], [ %y, %other ]
define i8 @constant_on_its_edge(i8 %x, i8 %y) {
entry:
  %three = icmp eq i8 %x, 3
  br i1 %three, label %join, label %other
other:
  br label %join
join:
  %r = phi i8 [ %x, %entry ], [ %y, %other ]
  ret i8 %r
}

; CHECK-LABEL: @arms(
; CHECK: call void (...) @use(i8 %y)
; CHECK: phi i8 [ %x, %entry ], [ 0, %other ]
define i8 @arms(i1 %c, i8 %x, i8 %y) {
entry:
  %chosen = select i1 %c, i8 %x, i8 %y
  br i1 %c, label %join, label %other
other:
  call void (...) @use(i8 %chosen)
  br label %join
join:
  %r = phi i8 [ %chosen, %entry ], [ 0, %other ]
  ret i8 %r
}

; CHECK-LABEL: @not_the_constant_arm(
; CHECK: phi i8 [ %x, %entry ], [ 1, %other ]
define i8 @not_the_constant_arm(i1 %c, i8 %x) {
entry:
  %chosen = select i1 %c, i8 %x, i8 0
  %some = icmp ne i8 %chosen, 0
  br i1 %some, label %join, label %other
other:
  br label %join
join:
  %r = phi i8 [ %chosen, %entry ], [ 1, %other ]
  ret i8 %r
}

; CHECK-LABEL: @common_value(
; CHECK: ret i8 %x
define i8 @common_value(i8 %x) {
entry:
  %zero = icmp eq i8 %x, 0
  br i1 %zero, label %join, label %other
other:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %x, %other ]
  ret i8 %r
}

; Undef may fall outside the range of the other edge, and a flag would make it poison.
; CHECK-LABEL: @undef_edge(
; CHECK: %sum = add i8 %number, 1
; CHECK: @use(i8 %sum, <2 x i8> %lanes, ptr %pointer)
@cell = global i8 0
define <2 x i8> @undef_edge(i1 %c, i8 %x) {
entry:
  %low = and i8 %x, 7
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %number = phi i8 [ undef, %entry ], [ %low, %other ]
  %lanes = phi <2 x i8> [ undef, %entry ], [ <i8 1, i8 poison>, %other ]
  %pointer = select i1 %c, ptr undef, ptr @cell
  %sum = add i8 %number, 1
  br label %last
last:
  call void (...) @use(i8 %sum, <2 x i8> %lanes, ptr %pointer)
  ret <2 x i8> %lanes
}
; CHECK: ret <2 x i8> %lanes

; CHECK-LABEL: @cases(
; CHECK: switch i8 %low, label %default.unreachable [
; CHECK-NEXT: i8 0, label %zero
; CHECK-NEXT: i8 1, label %odd
; CHECK-NEXT: i8 2, label %two
; CHECK-NEXT: i8 3, label %odd
; CHECK-NEXT: ]
; CHECK: {{^}}zero:
; CHECK-NEXT: ret i8 0
; CHECK: {{^}}two:
; CHECK-NEXT: ret i8 6
; CHECK: {{^}}odd:
; CHECK-NEXT:    {{%.+}} = zext i1 true to i8
; CHECK-NEXT: ret i8 1
define i8 @cases(i8 %x) {
entry:
  %low = and i8 %x, 3
  %triple = mul i8 %low, 3
  switch i8 %low, label %otherwise [ i8 0, label %zero
                                     i8 1, label %odd
                                     i8 2, label %two
                                     i8 3, label %odd
                                     i8 4, label %otherwise ]
zero:
  ret i8 %low
two:
  ret i8 %triple
odd:
  %some = icmp ne i8 %low, 0
  %r = zext i1 %some to i8
  ret i8 %r
otherwise:
  ret i8 -1
}

; CHECK-LABEL: @default(
; CHECK: {{^}}otherwise:
; CHECK-NEXT: br label %five
define i1 @default(i8 %x) {
entry:
  %small = icmp ult i8 %x, 6
  br i1 %small, label %ask, label %out
ask:
  switch i8 %x, label %otherwise [ i8 0, label %out
                                   i8 1, label %out
                                   i8 2, label %out
                                   i8 3, label %out
                                   i8 4, label %out ]
otherwise:
  switch i8 %x, label %out [ i8 5, label %five ]
five:
  ret i1 true
out:
  ret i1 false
}

; CHECK-LABEL: define range(i8 0, 8) i8 @result(
define i8 @result(i8 %x) {
  %low = and i8 %x, 7
  ret i8 %low
}

; CHECK-LABEL: define weak i8 @replaceable_result(
define weak i8 @replaceable_result(i8 %x) {
  %low = and i8 %x, 7
  ret i8 %low
}

; CHECK-LABEL: @guards_and_bundles(
; CHECK: call void (...) @use(i1 %before, i1 true, i1 false, i1 false) [ "deopt"(i8 3) ]
define void @guards_and_bundles(i8 %x, ptr %p, ptr %q) {
  %before = icmp ult i8 %x, 9
  %three = icmp eq i8 %x, 3
  call void (i1, ...) @llvm.experimental.guard(i1 %three) [ "deopt"() ]
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p), "dereferenceable"(ptr %q, i64 1) ]
  %after = icmp ult i8 %x, 9
  %p.null = icmp eq ptr %p, null
  %q.null = icmp eq ptr %q, null
  call void (...) @use(i1 %before, i1 %after, i1 %p.null, i1 %q.null) [ "deopt"(i8 %x) ]
  ret void
}

; CHECK-LABEL: @accessed(
; CHECK: call void (...) @use(i1 false, i1 false, i1 false)
define void @accessed(ptr %to, ptr %from, ptr %passed) {
entry:
  call void @llvm.memmove(ptr %to, ptr %from, i64 1, i1 false)
  call void (...) @use(ptr dereferenceable(1) %passed)
  br label %next
next:
  %to.null = icmp eq ptr %to, null
  %from.null = icmp eq ptr %from, null
  %passed.null = icmp eq ptr %passed, null
  call void (...) @use(i1 %to.null, i1 %from.null, i1 %passed.null)
  ret void
}

declare void @use(...)
