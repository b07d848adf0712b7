; RUN: opt -passes=inline -S %s | FileCheck %s

declare void @may_throw()
declare void @never_throws() nounwind
declare i32 @personality(...)
@error = external constant i8

define internal void @cleans_up() personality ptr @personality {
  call void @never_throws()
  call void @may_throw()
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  call void @never_throws()
  resume { ptr, i32 } %thrown
done:
  ret void
}

; CHECK-LABEL: @catches(
; CHECK: call void @never_throws()
; CHECK-NEXT: invoke void @may_throw()
; CHECK-NEXT: unwind label %handler
; CHECK: pad.i:
; CHECK-NEXT: %thrown.i = landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: catch ptr @error
; CHECK-NEXT: call void @never_throws()
; CHECK-NEXT: br label %handler.body
; CHECK: phi { ptr, i32 } [ %caught, %handler ], [ %thrown.i, %pad.i ]
define i32 @catches() personality ptr @personality {
entry:
  invoke void @cleans_up() to label %done unwind label %handler
handler:
  %caught = landingpad { ptr, i32 } catch ptr @error
  %kind = extractvalue { ptr, i32 } %caught, 1
  ret i32 %kind
done:
  ret i32 0
}
