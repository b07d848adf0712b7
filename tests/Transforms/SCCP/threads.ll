; RUN: opt -passes=ipsccp -verify-each -S < %s | FileCheck %s
; What one thread knows need not hold on another.

@own = thread_local global i32 0
@published = internal global ptr undef

define void @publish() {
  store ptr @own, ptr @published
  ret void
}

; CHECK-LABEL: define ptr @read_elsewhere(
; CHECK:         ret ptr %p
define ptr @read_elsewhere() {
  %p = load ptr, ptr @published
  ret ptr %p
}

; CHECK-LABEL: define internal void @resumed_elsewhere(
; CHECK:         store i32 1, ptr %p
define internal void @resumed_elsewhere(ptr %p) presplitcoroutine {
  call i8 @llvm.coro.suspend(token none, i1 false)
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define internal void @same_thread(
; CHECK-NEXT:    store i32 1, ptr @own
define internal void @same_thread(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define void @caller() {
  call void @resumed_elsewhere(ptr @own)
  call void @same_thread(ptr @own)
  ret void
}

; CHECK-LABEL: define i32 @acquires(
; CHECK-NEXT:    load atomic i32, ptr %flag acquire
; CHECK-NEXT:    ret i32 1
define i32 @acquires(ptr %flag) {
  %v = load atomic i32, ptr %flag acquire, align 4, !range !{i32 1, i32 2}
  ret i32 %v
}
