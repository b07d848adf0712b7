; RUN: opt -passes=deadargelim -S %s | FileCheck %s

; CHECK-LABEL: define internal void @unused_result(
define internal i16 @unused_result() {
  ret i16 1
}

; CHECK-LABEL: define internal i16 @deoptimizes(
define internal i16 @deoptimizes() {
  %r = call i16 (...) @llvm.experimental.deoptimize.i16() [ "deopt"() ]
  ret i16 %r
}

; CHECK-LABEL: define internal ptr @retained_by_bundle(
define internal ptr @retained_by_bundle() {
  ret ptr null
}

define void @main() {
  call i16 @unused_result()
  call i16 @deoptimizes()
  call ptr @retained_by_bundle() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  ret void
}

declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
