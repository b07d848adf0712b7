; RUN: opt -passes='require<globals-aa>,gvn' -S %s | FileCheck %s
; RUN: opt -passes=gvn -aa-pipeline=basic-aa,globals-aa -S %s | FileCheck %s
; RUN: opt -passes='recompute-globalsaa,cgscc(function-attrs,function(gvn))' -S %s | FileCheck %s --check-prefix=WALK
; RUN: opt -passes=gvn -S %s | FileCheck %s --check-prefix=OFF
; RUN: opt -passes='require<globals-aa>,invalidate<globals-aa>,gvn' -S %s | FileCheck %s --check-prefix=OFF
; RUN: opt -passes='require<globals-aa>,gvn' -aa-pipeline=basic-aa -S %s | FileCheck %s --check-prefix=OFF

@hidden = internal global i32 0
@other = internal global [2 x i32] zeroinitializer
@stored = internal global i32 0
@passed = internal global i32 0
@in_a_table = internal global i32 0
@table = global ptr @in_a_table
@spilled = internal global i32 0

declare void @unknown()
declare void @stays_outside(ptr captures(none)) nocallback nosync
declare void @may_wait() nocallback
declare void @marks_a_return_point() nocallback nosync returns_twice
declare void @calls_back(ptr captures(none))

; CHECK-LABEL: @no_caller_has_the_address(
; CHECK:         ret i32 1
; WALK-LABEL:  @no_caller_has_the_address(
; WALK:          store i32 3, ptr %q
; WALK-NEXT:     ret i32 1
; OFF-LABEL:   @no_caller_has_the_address(
; OFF:           store i32 3, ptr %q
; OFF-NEXT:      %v = load i32, ptr @hidden
define i32 @no_caller_has_the_address(ptr %p, i1 %c) {
  store i32 1, ptr @hidden
  %loaded = load ptr, ptr %p
  %q = select i1 %c, ptr %p, ptr %loaded
  store i32 3, ptr %q
  %v = load i32, ptr @hidden
  ret i32 %v
}

define void @writes_other(i64 %i) {
  %v = load i32, ptr @hidden
  %p = getelementptr i32, ptr @other, i64 %i
  store i32 %v, ptr %p
  %same = icmp eq ptr %p, @hidden
  call void @stays_outside(ptr getelementptr (i8, ptr @other, i64 4))
  ret void
}

; CHECK-LABEL: @callee_only_reads_it(
; CHECK:         %w = load i32, ptr @other
; CHECK-NEXT:    %sum = add i32 1, %w
define i32 @callee_only_reads_it() {
  store i32 1, ptr @hidden
  store i32 2, ptr @other
  call void @writes_other(i64 0)
  %v = load i32, ptr @hidden
  %w = load i32, ptr @other
  %sum = add i32 %v, %w
  ret i32 %sum
}

define void @outer() {
  call void @inner()
  ret void
}

define void @inner() {
  atomicrmw add ptr @hidden, i32 1 monotonic
  ret void
}

define void @acquires() {
  fence acquire
  ret void
}

define linkonce_odr void @another_copy_may_run() {
  ret void
}

; CHECK-LABEL: @calls_that_may_write_it(
; CHECK-COUNT-6: load i32, ptr @hidden
define void @calls_that_may_write_it(ptr noalias %out) {
  store i32 1, ptr @hidden
  call void @outer()
  %a = load i32, ptr @hidden
  store volatile i32 %a, ptr %out
  call void @unknown()
  %b = load i32, ptr @hidden
  store volatile i32 %b, ptr %out
  call void @may_wait()
  %c = load i32, ptr @hidden
  store volatile i32 %c, ptr %out
  call void @acquires()
  %d = load i32, ptr @hidden
  store volatile i32 %d, ptr %out
  call void @another_copy_may_run()
  %e = load i32, ptr @hidden
  store volatile i32 %e, ptr %out
  call void @marks_a_return_point()
  %f = load i32, ptr @hidden
  store volatile i32 %f, ptr %out
  ret void
}

; CHECK-LABEL: @reached_through_an_argument(
; CHECK:         ret i32 %v
define i32 @reached_through_an_argument() {
  store i32 1, ptr @other
  call void @stays_outside(ptr @other)
  %v = load i32, ptr @other
  ret i32 %v
}

define void @gives_away(ptr %place) {
  store ptr @stored, ptr %place
  call void @calls_back(ptr @passed)
  ret void
}

define void @coroutine() presplitcoroutine {
  store i32 0, ptr @spilled
  ret void
}

; CHECK-LABEL: @addresses_are_known(
; CHECK:         store i32 2, ptr %p
; CHECK-COUNT-4: load i32
define <4 x i32> @addresses_are_known(ptr %p) {
  store i32 1, ptr @stored
  store i32 1, ptr @passed
  store i32 1, ptr @in_a_table
  store i32 1, ptr @spilled
  store i32 2, ptr %p
  %a = load i32, ptr @stored
  %b = load i32, ptr @passed
  %c = load i32, ptr @in_a_table
  %d = load i32, ptr @spilled
  %va = insertelement <4 x i32> poison, i32 %a, i32 0
  %vb = insertelement <4 x i32> %va, i32 %b, i32 1
  %vc = insertelement <4 x i32> %vb, i32 %c, i32 2
  %vd = insertelement <4 x i32> %vc, i32 %d, i32 3
  ret <4 x i32> %vd
}
