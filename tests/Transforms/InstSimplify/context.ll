; RUN: opt -passes=instsimplify -S < %s | FileCheck %s
; Assumptions, branches and earlier uses decide comparisons only where they hold.

declare void @may_stop()

; CHECK-LABEL: define i1 @assumed(i8 %a)
; CHECK-NEXT:    %small = icmp ult i8 %a, 10
; CHECK-NEXT:    call void @llvm.assume(i1 %small)
; CHECK-NEXT:    ret i1 true
define i1 @assumed(i8 %a) {
  %small = icmp ult i8 %a, 10
  call void @llvm.assume(i1 %small)
  %r = icmp ult i8 %a, 20
  ret i1 %r
}

; CHECK-LABEL: define i1 @assumed_too_late(i8 %a)
; CHECK-NEXT:    %r = icmp ult i8 %a, 20
; CHECK-NEXT:    call void @may_stop()
; CHECK-NEXT:    %small = icmp ult i8 %a, 10
; CHECK-NEXT:    call void @llvm.assume(i1 %small)
; CHECK-NEXT:    ret i1 %r
define i1 @assumed_too_late(i8 %a) {
  %r = icmp ult i8 %a, 20
  call void @may_stop()
  %small = icmp ult i8 %a, 10
  call void @llvm.assume(i1 %small)
  ret i1 %r
}

; CHECK-LABEL: define i1 @branched(i8 %a, i8 %b)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %less = icmp slt i8 %a, %b
; CHECK-NEXT:    br i1 %less, label %yes, label %no
; CHECK-EMPTY:
; CHECK-NEXT:    yes:
; CHECK-NEXT:    ret i1 true
; CHECK-EMPTY:
; CHECK-NEXT:    no:
; CHECK-NEXT:    %open = icmp ne i8 %a, %b
; CHECK-NEXT:    ret i1 %open
define i1 @branched(i8 %a, i8 %b) {
entry:
  %less = icmp slt i8 %a, %b
  br i1 %less, label %yes, label %no
yes:
  %decided = icmp ne i8 %a, %b
  ret i1 %decided
no:
  %open = icmp ne i8 %a, %b
  ret i1 %open
}

; CHECK-LABEL: define i1 @stored_through(ptr %p)
; CHECK-NEXT:    store i8 0, ptr %p, align 1
; CHECK-NEXT:    ret i1 false
define i1 @stored_through(ptr %p) {
  store i8 0, ptr %p
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; CHECK-LABEL: define i1 @null_can_be_stored_through(ptr %p)
; CHECK-NEXT:    store i8 0, ptr %p, align 1
; CHECK-NEXT:    %r = icmp eq ptr %p, null
; CHECK-NEXT:    ret i1 %r
define i1 @null_can_be_stored_through(ptr %p) null_pointer_is_valid {
  store i8 0, ptr %p
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; CHECK-LABEL: define i1 @separate_objects()
; CHECK-NEXT:    ret i1 false
define i1 @separate_objects() {
  %a = alloca i32
  %b = alloca i32
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

; CHECK-LABEL: define i1 @end_may_touch_the_next_object()
; CHECK-NEXT:    %a = alloca i32, align 4
; CHECK-NEXT:    %b = alloca i32, align 4
; CHECK-NEXT:    %end = getelementptr i8, ptr %a, i64 4
; CHECK-NEXT:    %r = icmp eq ptr %end, %b
; CHECK-NEXT:    ret i1 %r
define i1 @end_may_touch_the_next_object() {
  %a = alloca i32
  %b = alloca i32
  %end = getelementptr i8, ptr %a, i64 4
  %r = icmp eq ptr %end, %b
  ret i1 %r
}
