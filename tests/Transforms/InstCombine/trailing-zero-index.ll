; RUN: opt -passes=instcombine -verify-each -check-semantics -S %s | FileCheck %s

; A last index of zero adds nothing to the address.

; CHECK-LABEL: @row(
; CHECK-NEXT: getelementptr [4 x i32], ptr %p, i64 %i{{$}}
define ptr @row(ptr %p, i64 %i) {
  %r = getelementptr [4 x i32], ptr %p, i64 %i, i64 0
  ret ptr %r
}
