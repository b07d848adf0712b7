; RUN: opt -passes='loop-mssa(licm)' -verify-each -S %s | FileCheck %s
; Only phis may precede a pad, so what a cleanuppad takes cannot sink to its block.

declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @sinking(
; CHECK: %taken = mul
; CHECK: cleanuppad
; CHECK-NEXT: %stored.le = xor
define void @sinking(i32 %n, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %taken = mul i32 %i, %n
  %stored = xor i32 %i, %n
  invoke void @may_throw() to label %loop unwind label %cleanup
cleanup:
  %pad = cleanuppad within none [i32 %taken]
  store i32 %stored, ptr %p
  cleanupret from %pad unwind to caller
}
