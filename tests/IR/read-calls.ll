; Calls, inline assembly and both models of exceptions.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

declare i32 @print(ptr, ...)
declare void @work()

define i32 @forward(ptr %p, ...) {
  %r = musttail call i32 (ptr, ...) @print(ptr %p, ...)
  ret i32 %r
}

define void @assembly(ptr %p) {
  notail call coldcc void %p(i8 signext 1) nounwind [ "deopt"(i32 1, ptr %p), "empty"() ]
  %two = call { i32, i32 } asm sideeffect inteldialect "rdtsc", "={ax},={dx},=*m,~{flags}"(ptr elementtype(i8) %p)
  callbr void asm "jmp $0", "!i"() to label %fall [label %taken]
fall:
  ret void
taken:
  ret void
}

define void @landing() personality ptr @print {
  invoke void @work() to label %fine unwind label %pad
fine:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @work]
  resume { ptr, i32 } %e
}

define void @funclets() personality ptr @print {
  invoke void @work() to label %fine unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %last
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %fine
last:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
fine:
  ret void
}

; CHECK: declare i32 @print(ptr, ...)
; CHECK: declare void @work()
; CHECK: define i32 @forward(ptr %p, ...) {
; CHECK-NEXT: %r = musttail call i32 (ptr, ...) @print(ptr %p, ...)
; CHECK-NEXT: ret i32 %r
; CHECK-NEXT: }
; CHECK: define void @assembly(ptr %p) {
; CHECK-NEXT: notail call coldcc void %p(i8 signext 1) #0 [ "deopt"(i32 1, ptr %p), "empty"() ]
; CHECK-NEXT: %two = call { i32, i32 } asm sideeffect inteldialect "rdtsc", "={ax},={dx},=*m,~{flags}"(ptr elementtype(i8) %p)
; CHECK-NEXT: callbr void asm "jmp $0", "!i"()
; CHECK-NEXT: to label %fall [label %taken]
; CHECK: fall: ; preds = %0
; CHECK-NEXT: ret void
; CHECK: taken: ; preds = %0
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: define void @landing() personality ptr @print {
; CHECK-NEXT: invoke void @work()
; CHECK-NEXT: to label %fine unwind label %pad
; CHECK: fine: ; preds = %0
; CHECK-NEXT: ret void
; CHECK: pad: ; preds = %0
; CHECK-NEXT: %e = landingpad { ptr, i32 }
; CHECK-NEXT: cleanup
; CHECK-NEXT: catch ptr null
; CHECK-NEXT: filter [1 x ptr] [ptr @work]
; CHECK-NEXT: resume { ptr, i32 } %e
; CHECK-NEXT: }
; CHECK: define void @funclets() personality ptr @print {
; CHECK-NEXT: invoke void @work()
; CHECK-NEXT: to label %fine unwind label %dispatch
; CHECK: dispatch: ; preds = %0
; CHECK-NEXT: %switch = catchswitch within none [label %handler] unwind label %last
; CHECK: handler: ; preds = %dispatch
; CHECK-NEXT: %catch = catchpad within %switch [ptr null, i32 64]
; CHECK-NEXT: catchret from %catch to label %fine
; CHECK: last: ; preds = %dispatch
; CHECK-NEXT: %cleanup = cleanuppad within none []
; CHECK-NEXT: cleanupret from %cleanup unwind to caller
; CHECK: fine: ; preds = %handler, %0
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: attributes #0 = { nounwind }
