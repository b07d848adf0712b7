; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; Only phis may precede a pad, so what a cleanuppad takes cannot be computed in its block.

declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)
declare void @use(i32)

; CHECK-LABEL: @sinking(
; CHECK-NEXT: %taken = mul i32 %a, %a
; CHECK: cleanuppad
; CHECK-NEXT: %passed = mul i32 %b, %b
define void @sinking(i32 %a, i32 %b) personality ptr @__CxxFrameHandler3 {
  %taken = mul i32 %a, %a
  %passed = mul i32 %b, %b
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none [i32 %taken]
  call void @use(i32 %passed) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

; CHECK-LABEL: @operation_after_phi(
; CHECK: %taken = phi i32 [ %a1, %entry ], [ %b1, %second ]
; CHECK: cleanuppad
; CHECK-NEXT: %passed = add i32 %{{.*}}, 2
define void @operation_after_phi(i32 %a, i32 %b) personality ptr @__CxxFrameHandler3 {
entry:
  %a1 = add i32 %a, 1
  %a2 = add i32 %a, 2
  invoke void @may_throw() to label %second unwind label %cleanup
second:
  %b1 = add i32 %b, 1
  %b2 = add i32 %b, 2
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %taken = phi i32 [ %a1, %entry ], [ %b1, %second ]
  %passed = phi i32 [ %a2, %entry ], [ %b2, %second ]
  %pad = cleanuppad within none [i32 %taken]
  call void @use(i32 %passed) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
