; RUN: opt -passes=function-attrs -S %s | FileCheck %s

declare void @insists(ptr nonnull noundef)
declare void @may_stop()
declare void @looks(ptr readonly captures(none))
declare void @fills(ptr writeonly captures(none) initializes((0, 4)))
declare ptr @same(ptr returned)
declare noalias ptr @allocate()
@kept = global ptr null

; CHECK: define void @passes_on(ptr nonnull %first, ptr %later)
define void @passes_on(ptr %first, ptr %later) {
  call void @insists(ptr %first)
  call void @insists(ptr %later)
  ret void
}

; CHECK: define void @only_shows(ptr readonly captures(none) %p)
define void @only_shows(ptr %p) {
  call void @looks(ptr %p)
  ret void
}

; Neighbouring writes are one range.
; CHECK: define void @fields(ptr writeonly captures(none) initializes((0, 8), (12, 16)) %p)
define void @fields(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 4
  %last = getelementptr i8, ptr %p, i64 12
  store i32 0, ptr %second
  call void @llvm.memset(ptr %p, i8 0, i64 4, i1 false)
  call void @fills(ptr %last)
  ret void
}

; CHECK: define i16 @reads_first(ptr captures(none) initializes((2, 4)) %p)
define i16 @reads_first(ptr %p) {
  %old = load i16, ptr %p
  store i32 0, ptr %p
  ret i16 %old
}

; CHECK: define void @on_both_paths(ptr writeonly captures(none) initializes((0, 2)) %p, i1 %c)
define void @on_both_paths(ptr %p, i1 %c) {
  br i1 %c, label %wide, label %narrow
wide:
  store i32 0, ptr %p
  ret void
narrow:
  store i16 0, ptr %p
  ret void
}

; CHECK: define void @copies_onto_itself(ptr captures(none) %p)
define void @copies_onto_itself(ptr %p) {
  call void @llvm.memmove(ptr %p, ptr %p, i64 4, i1 false)
  ret void
}

; CHECK: define ptr @forwards(ptr returned %p)
define ptr @forwards(ptr %p) {
  %q = call ptr @same(ptr %p)
  ret ptr %q
}

; CHECK: define noalias ptr @fresh_or_null(i1 %c)
define ptr @fresh_or_null(i1 %c) {
  %block = call ptr @allocate()
  %inside = getelementptr i8, ptr %block, i64 8
  %r = select i1 %c, ptr %inside, ptr null
  ret ptr %r
}

; CHECK: define ptr @fresh_but_kept()
define ptr @fresh_but_kept() {
  %block = call ptr @allocate()
  store ptr %block, ptr @kept
  ret ptr %block
}

; CHECK: define nonnull ptr @stays_inside(
define ptr @stays_inside(ptr nonnull %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}

; CHECK: define ptr @may_wrap(
define ptr @may_wrap(ptr nonnull %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  ret ptr %q
}

; A result outside the range is poison.
; CHECK: define range(i8 0, 4) i8 @may_leave_range(
define range(i8 0, 4) i8 @may_leave_range(i8 noundef %x) {
  %r = and i8 %x, 7
  ret i8 %r
}

; CHECK: define noundef range(i8 0, 4) i8 @keeps_range(
define range(i8 0, 4) i8 @keeps_range(i8 noundef %x) {
  %r = and i8 %x, 3
  ret i8 %r
}

; CHECK: define nonnull align 8 ptr @may_be_misaligned(
define nonnull align 8 ptr @may_be_misaligned(ptr noundef nonnull %p) {
  ret ptr %p
}

; CHECK: define nofpclass(nan) float @may_be_nan(
define nofpclass(nan) float @may_be_nan(float noundef %x) {
  ret float %x
}
