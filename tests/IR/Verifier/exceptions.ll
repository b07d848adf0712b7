; Landing pads and funclets.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
declare void @work()
declare i32 @personality(...)

; CHECK: a function that handles exceptions needs a personality
; CHECK: in @no_personality{{$}}
define void @no_personality() {
  resume i8 0
}

; CHECK: only the unwind edge of an invoke can enter a landingpad
; CHECK: in @branch_to_pad{{$}}
define void @branch_to_pad() personality ptr @personality {
  br label %pad
pad:
  %e = landingpad i8 cleanup
  ret void
}

; CHECK: only an unwind edge can enter a pad
; CHECK: in @branch_to_cleanup{{$}}
define void @branch_to_cleanup() personality ptr @personality {
  br label %pad
pad:
  %c = cleanuppad within none []
  ret void
}

; CHECK: all unwind edges out of a pad must go to one place
; CHECK: in @two_exits{{$}}
define void @two_exits() personality ptr @personality {
  invoke void @work() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  invoke void @work() [ "funclet"(token %a) ] to label %leave unwind label %second
leave:
  cleanupret from %a unwind to caller
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind to caller
done:
  ret void
}

;--- valid.ll
declare void @work()
declare i32 @personality(...)

define void @nested() personality ptr @personality {
  invoke void @work() to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %handler] unwind label %outer
handler:
  %c = catchpad within %s []
  invoke void @work() [ "funclet"(token %c) ] to label %handled unwind label %inner
inner:
  %i = cleanuppad within %c []
  cleanupret from %i unwind label %outer
handled:
  catchret from %c to label %done
outer:
  %o = cleanuppad within none []
  cleanupret from %o unwind to caller
done:
  ret void
}

define void @switch_to_caller_in_cleanup() personality ptr @personality {
  invoke void @work() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  invoke void @work() [ "funclet"(token %a) ] to label %leave unwind label %dispatch
dispatch:
  %s = catchswitch within %a [label %handler] unwind to caller
handler:
  %c = catchpad within %s []
  catchret from %c to label %leave
leave:
  cleanupret from %a unwind label %second
second:
  %b = cleanuppad within none []
  cleanupret from %b unwind to caller
done:
  ret void
}
