; RUN: opt -passes=jump-threading -S %s | FileCheck %s

declare void @work()
declare i32 @__CxxFrameHandler3(...)

; The pad loses its last predecessor, but another dead block still needs its token.
; CHECK-LABEL: @orphaned_pad(
; CHECK-NOT: invoke
; CHECK: %token = cleanuppad
; CHECK: cleanupret from %token
define void @orphaned_pad(i1 %c) personality ptr @__CxxFrameHandler3 {
entry:
  br i1 false, label %risky, label %done
risky:
  invoke void @work() to label %done unwind label %pad
pad:
  %token = cleanuppad within none []
  br i1 %c, label %again, label %leave
again:
  call void @work() [ "funclet"(token %token) ]
  br i1 %c, label %again, label %leave
leave:
  cleanupret from %token unwind to caller
done:
  ret void
}
