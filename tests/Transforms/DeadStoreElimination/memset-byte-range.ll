; RUN: opt -passes=dse -verify-each -check-semantics -S %s | FileCheck %s
; The memset takes over the work of the store, so a byte outside the range may no longer make it write poison.

; CHECK-LABEL: @fill(
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr %p, i8 %byte, i64 64, i1 false)
; CHECK-NEXT: %inside =
; CHECK-NEXT: ret ptr
define ptr @fill(ptr %p, i8 %byte) {
  call void @llvm.memset.p0.i64(ptr %p, i8 range(i8 0, 4) %byte, i64 64, i1 false)
  %inside = getelementptr i8, ptr %p, i64 9
  store i8 %byte, ptr %inside
  ret ptr %inside
}
