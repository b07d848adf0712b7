; RUN: opt -passes=deadargelim -S %s | FileCheck %s

declare void @may_throw()
declare i32 @personality(...)

; CHECK-LABEL: define internal { i8, i32 } @triple(i8 %a, i32 %c)
define internal { i8, i16, i32 } @triple(i8 %a, i16 %b, i32 %c) {
  %one = insertvalue { i8, i16, i32 } poison, i8 %a, 0
  %two = insertvalue { i8, i16, i32 } %one, i16 %b, 1
  %all = insertvalue { i8, i16, i32 } %two, i32 %c, 2
  ret { i8, i16, i32 } %all
}

; CHECK-LABEL: define internal [2 x i8] @array()
define internal [3 x i8] @array() {
  ret [3 x i8] [i8 1, i8 2, i8 4]
}

define i32 @skips_the_middle(i8 %a, i32 %c) {
  %all = call { i8, i16, i32 } @triple(i8 %a, i16 7, i32 %c)
  %first = extractvalue { i8, i16, i32 } %all, 0
  %last = extractvalue { i8, i16, i32 } %all, 2
  %list = call [3 x i8] @array()
  %x = extractvalue [3 x i8] %list, 1
  %y = extractvalue [3 x i8] %list, 2
  %difference = sub i8 %x, %y
  %sum = add i8 %first, %difference
  %wide = zext i8 %sum to i32
  %r = xor i32 %wide, %last
  ret i32 %r
}

; Nothing reads the second member, but the result of an invoke stays whole. It is noundef, so %high must not be poison.
; CHECK-LABEL: define internal noundef { i16, i16 } @both(i16 %low, i16 %high)
define internal noundef { i16, i16 } @both(i16 %low, i16 %high) {
  call void @may_throw()
  %half = insertvalue { i16, i16 } zeroinitializer, i16 %low, 0
  %pair = insertvalue { i16, i16 } %half, i16 %high, 1
  ret { i16, i16 } %pair
}

; CHECK: invoke { i16, i16 } @both(i16 4, i16 5)
define i16 @invokes() personality ptr @personality {
  %pair = invoke { i16, i16 } @both(i16 4, i16 5) to label %fine unwind label %failed
fine:
  %low = extractvalue { i16, i16 } %pair, 0
  ret i16 %low
failed:
  %pad = landingpad { ptr, i32 } cleanup
  ret i16 0
}

; CHECK-LABEL: define internal void @ignores_the_rest()
define internal void @ignores_the_rest(...) {
  ret void
}

; CHECK-LABEL: define internal void @reads_the_rest(i32 %n, ...)
define internal void @reads_the_rest(i32 %n, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  ret void
}

; The signature of an external function stays. Its calls pass poison, unless they pass memory or a size.
; CHECK-LABEL: define void @external(i32 %unused, ptr byval(i32) %copy, i32 noundef %used)
define void @external(i32 noundef %unused, ptr byval(i32) %copy, i32 noundef %used) {
  call void (i32, ...) @reads_the_rest(i32 2, i32 %used)
  ret void
}

define ptr @allocates(i64 %size) allocsize(0) {
  ret ptr null
}

; CHECK-LABEL: @calls(
; CHECK-NEXT: call void @ignores_the_rest()
; CHECK-NEXT: call void @external(i32 poison, ptr byval(i32) %p, i32 3)
; CHECK-NEXT: call ptr @allocates(i64 8)
define void @calls(ptr %p) {
  call void (...) @ignores_the_rest(i32 1)
  call void @external(i32 noundef 1, ptr byval(i32) %p, i32 3)
  call ptr @allocates(i64 8)
  ret void
}
