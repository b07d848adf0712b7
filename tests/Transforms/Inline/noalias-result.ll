; RUN: opt -passes=inline -S %s | FileCheck %s
; A noalias result is apart from all that the caller knows. The callee itself may have used that memory.

declare noalias ptr @malloc(i64)
declare ptr @finish(ptr)
declare ptr @take()
declare void @fill_pool()

define internal ptr @make() {
  %p = call ptr @malloc(i64 4)
  store i32 7, ptr %p
  %r = call ptr @finish(ptr %p)
  ret ptr %r
}

; CHECK-LABEL: define ptr @returns_its_argument(
; CHECK:       %r.i = call nonnull ptr @finish(
define ptr @returns_its_argument() {
  %r = call noalias nonnull ptr @make()
  ret ptr %r
}

define internal ptr @fill_and_take() {
  call void @fill_pool()
  %r = call ptr @take()
  ret ptr %r
}

; CHECK-LABEL: define ptr @written_by_an_earlier_call(
; CHECK:       %r.i = call ptr @take()
define ptr @written_by_an_earlier_call() {
  %r = call noalias ptr @fill_and_take()
  ret ptr %r
}

define internal ptr @wrapper() {
  %r = call ptr @take()
  ret ptr %r
}

; CHECK-LABEL: define ptr @only_a_wrapper(
; CHECK:       %r.i = call noalias ptr @take()
define ptr @only_a_wrapper() {
  %r = call noalias ptr @wrapper()
  ret ptr %r
}
