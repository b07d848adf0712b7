; RUN: opt -passes=simplifycfg -verify-each -S %s | FileCheck %s
; An invoke whose landing pad is never entered becomes a call. That call cannot throw only if every exception would
; have entered the pad: the unwinder passes by one that has no cleanup and no clause that matches.

@type = external constant ptr

; CHECK-LABEL: define void @catches_one_type(
; CHECK:         call void @work(){{$}}
define void @catches_one_type() personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
done:
  ret void
pad:
  landingpad { ptr, i32 } catch ptr @type
  unreachable
}

; CHECK-LABEL: define void @catches_all(
; CHECK:         call void @work() [[NOUNWIND:#[0-9]+]]
define void @catches_all() personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
done:
  ret void
pad:
  landingpad { ptr, i32 } catch ptr @type catch ptr null
  unreachable
}

; CHECK-LABEL: define void @cleans_up(
; CHECK:         call void @work() [[NOUNWIND]]
define void @cleans_up() personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
done:
  ret void
pad:
  landingpad { ptr, i32 } cleanup catch ptr @type
  unreachable
}

; CHECK: attributes [[NOUNWIND]] = { nounwind }

declare void @work()
declare i32 @personality(...)
