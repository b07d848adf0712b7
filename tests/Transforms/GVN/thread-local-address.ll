; RUN: opt -passes=gvn -verify-each -S %s | FileCheck %s

; A coroutine may be resumed on another thread, where @tls is another address.

@tls = thread_local global i32 0

; CHECK-LABEL: @stored(
; CHECK: ret ptr %v
define ptr @stored() presplitcoroutine {
  %slot = alloca ptr
  store ptr @tls, ptr %slot
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  %v = load ptr, ptr %slot
  ret ptr %v
}

; CHECK-LABEL: @compared(
; CHECK: %v = icmp eq ptr %p, %q
define i1 @compared(ptr %p, ptr %q) presplitcoroutine {
  %same = icmp eq ptr %p, @tls
  br i1 %same, label %yes, label %no
yes:
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  %v = icmp eq ptr %p, %q
  ret i1 %v
no:
  ret i1 false
}

; CHECK-LABEL: @no_coroutine(
; CHECK: ret ptr @tls
define ptr @no_coroutine() {
  %slot = alloca ptr
  store ptr @tls, ptr %slot
  %v = load ptr, ptr %slot
  ret ptr %v
}
