; RUN: opt -passes='loop(indvars)' -verify-each -S %s | FileCheck %s
; Only phis may precede a pad, so what a cleanuppad takes cannot be computed in its block.

target datalayout = "n32:64"

declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)
declare void @use(i64)

; CHECK-LABEL: @unused_invariants(
; CHECK: %taken = mul
; CHECK: cleanuppad
; CHECK-NEXT: %stored = xor
define void @unused_invariants(i32 %n, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  %taken = mul i32 %n, %n
  %stored = xor i32 %n, 5
  br label %loop
loop:
  invoke void @may_throw() to label %loop unwind label %cleanup
cleanup:
  %pad = cleanuppad within none [i32 %taken]
  store i32 %stored, ptr %p
  cleanupret from %pad unwind to caller
}

; CHECK-LABEL: @widened(
; CHECK: phi i64
; CHECK: trunc
; CHECK: cleanup:
define void @widened() personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wide = sext i32 %i to i64
  invoke void @use(i64 %wide) to label %latch unwind label %cleanup
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, 100
  br i1 %again, label %loop, label %done
cleanup:
  %pad = cleanuppad within none [i32 %i]
  cleanupret from %pad unwind to caller
done:
  ret void
}
