; RUN: opt -passes=inferattrs,dse -check-semantics -S %s | FileCheck %s

declare void @may_throw() memory(none)
declare void @keep(ptr)
declare ptr @malloc(i64)
declare void @set(ptr captures(none) initializes((0, 4))) memory(argmem: readwrite) nounwind nosync

; CHECK-LABEL: @overwritten_on_all_paths(
; CHECK-NEXT: br i1
define void @overwritten_on_all_paths(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %left, label %right
left:
  store i32 2, ptr %p
  ret void
right:
  call void @set(ptr %p)
  ret void
}

; CHECK-LABEL: @overwritten_on_one_path(
; CHECK-NEXT: store i32 1
define void @overwritten_on_one_path(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %left, label %right
left:
  store i32 2, ptr %p
  ret void
right:
  ret void
}

; CHECK-LABEL: @seen_after_exception(
; CHECK-NEXT: store i32 1
define void @seen_after_exception(ptr %p) {
  store i32 1, ptr %p
  call void @may_throw()
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @local_at_return(
; CHECK: store i32 1
; CHECK-NEXT: call void @keep
; CHECK-NEXT: store volatile i32 2
; CHECK-NEXT: ret void
define void @local_at_return() {
  %local = alloca i32
  store i32 1, ptr %local
  call void @keep(ptr %local)
  store volatile i32 2, ptr %local
  store i32 3, ptr %local
  ret void
}

; Only the last iteration's element is overwritten.
; CHECK-LABEL: @moving_pointer(
; CHECK: store i8 1, ptr %q
define void @moving_pointer(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i8, ptr %p, i64 %i
  store i8 1, ptr %q
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  store i8 2, ptr %q
  ret void
}

; CHECK-LABEL: @both_ends_of_memset(
; CHECK-NEXT: [[REST:%.*]] = getelementptr inbounds i8, ptr %p, i64 8
; CHECK-NEXT: @llvm.memset.p0.i64(ptr align 8 [[REST]], i8 0, i64 16, i1 false)
define void @both_ends_of_memset(ptr %p, i64 %x) {
  call void @llvm.memset(ptr align 8 %p, i8 0, i64 32, i1 false)
  store i64 %x, ptr %p
  %last = getelementptr i8, ptr %p, i64 24
  store i64 %x, ptr %last
  ret void
}

; CHECK-LABEL: @constants_merge(
; CHECK-NEXT: store i16 513, ptr %p
; CHECK-NEXT: ret void
define void @constants_merge(ptr %p) {
  store i16 1, ptr %p
  %high = getelementptr i8, ptr %p, i64 1
  store i8 2, ptr %high
  ret void
}

; CHECK-LABEL: @written_back(
; CHECK-NEXT: %w = load
; CHECK-NEXT: store i32 0, ptr %q
; CHECK-NEXT: store i32 %w, ptr %p
; CHECK-NEXT: ret void
define void @written_back(ptr %p, ptr %q, ptr noalias %r) {
  %v = load i32, ptr %r
  %w = load i32, ptr %p
  store i32 0, ptr %q
  store i32 %v, ptr %r
  store i32 %w, ptr %p
  ret void
}

; CHECK-LABEL: @zeroed_allocation(
; CHECK-NEXT: %calloc = call ptr @calloc(i64 1, i64 16)
; CHECK-NEXT: ret ptr %calloc
define ptr @zeroed_allocation() {
  %p = call ptr @malloc(i64 16)
  call void @llvm.memset(ptr %p, i8 0, i64 16, i1 false)
  ret ptr %p
}
