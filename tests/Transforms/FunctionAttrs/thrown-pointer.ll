; RUN: opt -passes=function-attrs -S %s | FileCheck %s

; A callee that writes nothing can still throw the pointer that it captures, and the landing pad can write through that.

declare ptr @reads(ptr) memory(read)
declare i32 @personality(...)

; CHECK-LABEL: define void @thrown(ptr %p)
define void @thrown(ptr %p) personality ptr @personality {
  invoke ptr @reads(ptr %p) to label %done unwind label %pad
done:
  ret void
pad:
  %exception = landingpad ptr cleanup
  store i8 0, ptr %exception
  ret void
}

; CHECK-LABEL: define void @never_thrown(ptr readonly %p)
define void @never_thrown(ptr %p) personality ptr @personality {
  invoke ptr @reads(ptr %p) nounwind to label %done unwind label %pad
done:
  ret void
pad:
  %exception = landingpad ptr cleanup
  store i8 0, ptr %exception
  ret void
}
