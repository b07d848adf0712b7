; RUN: opt -passes=tailcallelim -S %s | FileCheck %s

declare i32 @elsewhere(i32)

; CHECK-LABEL: @returns_its_own_result(
; CHECK-NOT: call i32 @returns_its_own_result(
; CHECK: br label %tailrecurse
; CHECK-NOT: call i32 @returns_its_own_result(
define i32 @returns_its_own_result(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %out, label %again
out:
  %r = musttail call i32 @elsewhere(i32 %n)
  ret i32 %r
again:
  %half = lshr i32 %n, 1
  %inner = call i32 @returns_its_own_result(i32 %half)
  ret i32 %inner
}

; The sum would have to be added between the musttail call and its ret.
; CHECK-LABEL: @accumulates(
; CHECK: tail call i32 @accumulates(
define i32 @accumulates(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %out, label %again
out:
  %r = musttail call i32 @elsewhere(i32 %n)
  ret i32 %r
again:
  %half = lshr i32 %n, 1
  %inner = call i32 @accumulates(i32 %half)
  %sum = add i32 %inner, %n
  ret i32 %sum
}
