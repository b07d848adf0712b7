; RUN: opt -passes=gvn -check-semantics -S %s | FileCheck %s

declare void @unknown()
declare void @may_stop() memory(none)

; CHECK-LABEL: @part_of_store(
; CHECK: [[HIGH:%.*]] = lshr i32 %x, 16
; CHECK-NEXT: [[PART:%.*]] = trunc i32 [[HIGH]] to i8
; CHECK-NEXT: ret i8 [[PART]]
define i8 @part_of_store(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %q = getelementptr i8, ptr %p, i64 2
  %v = load i8, ptr %q
  ret i8 %v
}

; CHECK-LABEL: @beyond_memset(
; CHECK: add i16 257, %across
define i16 @beyond_memset(ptr %p) {
  call void @llvm.memset(ptr %p, i8 1, i64 3, i1 false)
  %q = getelementptr i8, ptr %p, i64 2
  %inside = load i16, ptr %p
  %across = load i16, ptr %q
  %sum = add i16 %inside, %across
  ret i16 %sum
}

; CHECK-LABEL: @private_until_captured(
; CHECK: add i32 1, %after
define i32 @private_until_captured(ptr %out) {
  %local = alloca i32
  store i32 1, ptr %local
  call void @unknown()
  %before = load i32, ptr %local
  store ptr %local, ptr %out
  call void @unknown()
  %after = load i32, ptr %local
  %sum = add i32 %before, %after
  ret i32 %sum
}

; CHECK-LABEL: @missing_on_one_edge(
; CHECK: right:
; CHECK-NEXT: %v.pre = load i32, ptr %q
; CHECK: %v = phi i32 [ 1, %left ], [ %v.pre, %right ]
define i32 @missing_on_one_edge(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  br label %join
join:
  %r = phi ptr [ %p, %left ], [ %q, %right ]
  %v = load i32, ptr %r
  ret i32 %v
}

; CHECK-LABEL: @not_above_a_call_that_may_stop(
; CHECK-NOT: load
; CHECK: call void @may_stop()
; CHECK-NEXT: %v = load
define i32 @not_above_a_call_that_may_stop(ptr %p, i1 %c) {
  br i1 %c, label %left, label %join
left:
  store i32 1, ptr %p
  br label %join
join:
  call void @may_stop()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @stored_by_previous_iteration(
; CHECK: %v.pre = load i32, ptr %p
; CHECK: %v = phi i32 [ %v.pre, %entry ], [ %w, %loop ]
; CHECK-NOT: load
; CHECK: ret void
define void @stored_by_previous_iteration(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %from
  %w = mul i32 %v, 3
  %next = add i64 %i, 1
  %to = getelementptr i32, ptr %p, i64 %next
  store i32 %w, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @range_is_not_shared(
; CHECK-NEXT: %a = load i32, ptr %p, align 4{{$}}
define i32 @range_is_not_shared(ptr %p) {
  %a = load i32, ptr %p, !range !{i32 0, i32 2}
  %b = load i32, ptr %p
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: @atomic_needs_atomic(
; CHECK: ret i32 %v
define i32 @atomic_needs_atomic(ptr %p) {
  store i32 1, ptr %p
  %v = load atomic i32, ptr %p unordered, align 4
  ret i32 %v
}
