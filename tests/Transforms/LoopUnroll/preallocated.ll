; The token of a preallocation goes to one call only.
; RUN: opt -S -passes=loop-unroll -verify-each %s | FileCheck %s

declare void @g(ptr preallocated(i32))

; CHECK-LABEL: @f(
; CHECK: call void @g(
; CHECK-NOT: call void @g(
define void @f() {
entry:
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %arg = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %second = icmp eq i32 %i, 1
  br i1 %second, label %call, label %latch
call:
  call void @g(ptr preallocated(i32) %arg) [ "preallocated"(token %setup) ]
  br label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, 2
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
