; RUN: opt -passes=argpromotion -S %s | FileCheck %s

declare void @may_not_return() memory(none)
@other = global i32 0

; CHECK-LABEL: @overlapping(ptr %p)
define internal i8 @overlapping(ptr %p) {
  %whole = load i32, ptr %p
  %q = getelementptr i8, ptr %p, i64 3
  %last = load i8, ptr %q
  ret i8 %last
}

; CHECK-LABEL: @two_types(ptr %p)
define internal i32 @two_types(ptr %p) {
  %float = load float, ptr %p
  %int = load i32, ptr %p
  ret i32 %int
}

; The caller's pointer may be invalid if the load is never reached.
; CHECK-LABEL: @may_not_load(ptr %p)
define internal i32 @may_not_load(ptr %p) {
  call void @may_not_return()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @written_in_earlier_block(ptr align 4 dereferenceable(4) %p)
define internal i32 @written_in_earlier_block(ptr align 4 dereferenceable(4) %p) {
  store i32 1, ptr @other
  br label %middle
middle:
  br label %last
last:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @loads_later(i32 %p.0.val)
define internal i32 @loads_later(ptr align 4 dereferenceable(4) %p) {
  br label %middle
middle:
  br label %last
last:
  %v = load i32, ptr %p, !noundef !{}
  ret i32 %v
}

; Its own copy may be written.
; CHECK-LABEL: @own_copy(i32 %p.0.val)
; CHECK-NEXT:    %next = add i32 %p.0.val, 1
; CHECK-NEXT:    ret i32 %next
define internal i32 @own_copy(ptr byval(i32) align 4 %p) {
  %v = load i32, ptr %p
  %next = add i32 %v, 1
  store i32 %next, ptr %p
  %again = load i32, ptr %p
  ret i32 %again
}

; The second load promises no range, so the one load that is left may not either.
; CHECK-LABEL: @one_of_two_promises(i32 %p.0.val)
define internal i32 @one_of_two_promises(ptr %p) {
  %small = load i32, ptr %p, !range !{i32 0, i32 2}
  %any = load i32, ptr %p
  ret i32 %any
}

; What the loaded pointer leads to is now an argument's memory.
; CHECK:      ; Function Attrs: memory(readwrite, inaccessiblemem: none
; CHECK-NEXT: @through_pointer(ptr %p.0.val)
define internal void @through_pointer(ptr %p) memory(readwrite, argmem: read, inaccessiblemem: none) {
  %q = load ptr, ptr %p
  store i32 1, ptr %q
  ret void
}

; CHECK-LABEL: @escapes(ptr %p)
define internal i32 @escapes(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @caller(
; CHECK:         call i32 @written_in_earlier_block(ptr %p)
; CHECK-NEXT:    load i32, ptr %p, align 4{{$}}
; CHECK:         call i32 @own_copy(i32
; CHECK-NEXT:    load i32, ptr %p, align 4{{$}}
define ptr @caller(ptr %p) {
  call i8 @overlapping(ptr %p)
  call i32 @two_types(ptr %p)
  call i32 @may_not_load(ptr %p)
  call i32 @written_in_earlier_block(ptr %p)
  call i32 @loads_later(ptr %p)
  call i32 @own_copy(ptr byval(i32) align 4 %p)
  call i32 @one_of_two_promises(ptr %p)
  call void @through_pointer(ptr %p)
  call i32 @escapes(ptr %p)
  ret ptr @escapes
}
