; RUN: opt -passes=simplifycfg -verify-each -S %s | FileCheck %s

; Each round reports the first exception, not the latest.
; CHECK-LABEL: @first_exception_is_used(
; CHECK-COUNT-2: landingpad
define void @first_exception_is_used() personality ptr @personality {
  invoke void @work() to label %done unwind label %first
first:
  %e = landingpad { ptr, i32 } cleanup
  br label %retry
retry:
  call void @report({ ptr, i32 } %e)
  invoke void @work() to label %done unwind label %later
later:
  %ignored = landingpad { ptr, i32 } cleanup
  br label %retry
done:
  ret void
}

; CHECK-LABEL: @neither_is_used(
; CHECK: landingpad
; CHECK-NOT: landingpad
define void @neither_is_used() personality ptr @personality {
  invoke void @work() to label %done unwind label %first
first:
  %e = landingpad { ptr, i32 } cleanup
  br label %retry
retry:
  invoke void @work() to label %done unwind label %later
later:
  %ignored = landingpad { ptr, i32 } cleanup
  br label %retry
done:
  ret void
}

declare void @work()
declare void @report({ ptr, i32 })
declare i32 @personality(...)
