; RUN: opt -passes=coro-split -S %s | FileCheck %s

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)
declare i32 @may_throw()
declare void @use(i32) nounwind

; An exception that leaves the body marks the coroutine as stopped at its final suspension. Only the ramp goes on to
; free the frame.
; CHECK-LABEL: define ptr @landing(
; CHECK: store i32 %first,
; CHECK: landingpad
; CHECK: call void @free(
; CHECK-NEXT: resume
define ptr @landing() presplitcoroutine personality ptr @__gxx_personality_v0 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %first = invoke i32 @may_throw() to label %wait unwind label %pad
wait:
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @use(i32 %first)
  invoke i32 @may_throw() to label %last unwind label %pad
last:
  %t = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %t, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %in_ramp = call i1 @llvm.coro.is_in_ramp()
  br i1 %in_ramp, label %ramp_only, label %unwind
ramp_only:
  %memory2 = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %memory2)
  br label %unwind
unwind:
  resume { ptr, i32 } %exception
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; CHECK-LABEL: define ptr @funclet() personality
; CHECK: cleanuppad
; CHECK: cleanupret from %pad unwind label %ramp_only
define ptr @funclet() presplitcoroutine personality ptr @__CxxFrameHandler3 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  invoke i32 @may_throw() to label %wait unwind label %cleanup
wait:
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  invoke i32 @may_throw() to label %destroy unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @llvm.coro.end(ptr null, i1 true, token none) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind label %ramp_only
ramp_only:
  %rest = cleanuppad within none []
  call void @use(i32 0) [ "funclet"(token %rest) ]
  cleanupret from %rest unwind to caller
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; A catchswitch leaves no room for a store of %which, or for a load of %n on its edge to the handler. The catch object
; must stay an alloca.
define ptr @catches(i32 %n) presplitcoroutine personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %one  i8 1, label %destroy ]
one:
  invoke i32 @may_throw() to label %two unwind label %dispatch
two:
  invoke i32 @may_throw() to label %destroy unwind label %dispatch
dispatch:
  %which = phi i32 [ 1, %one ], [ 2, %two ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %copy = phi i32 [ %n, %dispatch ]
  %pad = catchpad within %switch [ptr null, i32 0, ptr %object]
  call void @use(i32 %copy) [ "funclet"(token %pad) ]
  catchret from %pad to label %wait
wait:
  %t = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %t, label %leave [ i8 0, label %last  i8 1, label %destroy ]
last:
  call void @use(i32 %which)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; CHECK-LABEL: define internal fastcc void @landing.resume(
; CHECK: %exception = landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: store ptr null, ptr %frame
; CHECK-NEXT: getelementptr
; CHECK-NEXT: store i8 1,
; CHECK-NEXT: resume { ptr, i32 } %exception

; CHECK-LABEL: define internal fastcc void @funclet.resume(
; CHECK: %pad = cleanuppad
; CHECK-NEXT: store ptr null, ptr %frame
; CHECK-NEXT: cleanupret from %pad unwind to caller

; CHECK-LABEL: define internal fastcc void @catches.resume(
; CHECK: %object = alloca i32
; CHECK: [[FIRST:%.*]] = load i32, ptr %n.addr
; CHECK-NEXT: invoke
; CHECK: dispatch:
; CHECK: phi i32 {{.*}}[ [[FIRST]],
; CHECK: catchpad
; CHECK-NEXT: getelementptr
; CHECK-NEXT: store i32 %which,
