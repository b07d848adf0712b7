; One broken rule of exception pads in each function.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare void @f()
declare i32 @__CxxFrameHandler3(...)

; CHECK: error: a landingpad needs a clause or cleanup
define void @empty() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %exit unwind label %pad
pad:
  landingpad i8
  unreachable
exit:
  ret void
}

; CHECK: error: all landingpads and resumes of a function must have one type
define void @two_types() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %exit unwind label %pad
pad:
  landingpad i8 cleanup
  resume i16 0
exit:
  ret void
}

; CHECK: error: catchret must leave a catchpad
define void @catchret() personality ptr @__CxxFrameHandler3 {
  catchret from undef to label %exit
exit:
  ret void
}

; CHECK: error: each handler must start with a catchpad
define void @handler() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %exit unwind label %switch
switch:
  catchswitch within none [label %exit] unwind to caller
exit:
  ret void
}

; CHECK: error: a pad cannot handle its own exceptions
define void @own() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %exit unwind label %pad
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %pad
exit:
  ret void
}

; CHECK: error: pads cannot handle each other's exceptions
define void @mutual() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %exit unwind label %a
a:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %b
b:
  %q = cleanuppad within none []
  cleanupret from %q unwind label %a
exit:
  ret void
}

; CHECK: error: a pad cannot be within itself
define void @nested() personality ptr @__CxxFrameHandler3 {
  ret void
a:
  %p = cleanuppad within %q []
  unreachable
b:
  %q = cleanuppad within %p []
  ret void
}

; CHECK: error: inside a funclet, this call needs a funclet bundle
define void @runtime() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %exit unwind label %pad
pad:
  cleanuppad within none []
  br label %inside
inside:
  call ptr @llvm.objc.retain(ptr null)
  unreachable
exit:
  ret void
}
