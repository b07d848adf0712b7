; RUN: opt -passes=inline -verify-each -S %s | FileCheck %s

; An invoke that unwinds to its own block: a resume in the callee gives the phis what the invoke's edge gave them.

declare void @g()
declare i32 @personality(...)

define internal void @callee() alwaysinline personality ptr @personality {
  invoke void @g() to label %ok unwind label %cleanup
ok:
  ret void
cleanup:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define i32 @retries(
; CHECK:       pad.body:
; CHECK-NEXT:    %n.lpad-body = phi i32 [ %n, %pad ], [ %next, %cleanup.i ]
; CHECK:         %next = add i32 %n.lpad-body, 1
; CHECK-NEXT:    invoke void @g()
define i32 @retries() personality ptr @personality {
entry:
  invoke void @g() to label %done unwind label %pad
pad:
  %n = phi i32 [ 0, %entry ], [ %next, %pad ]
  %e = landingpad { ptr, i32 } catch ptr null
  %next = add i32 %n, 1
  invoke void @callee() to label %done unwind label %pad
done:
  %count = phi i32 [ 0, %entry ], [ %next, %pad ]
  ret i32 %count
}
