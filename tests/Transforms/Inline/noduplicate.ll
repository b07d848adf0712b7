; RUN: opt -passes=always-inline -S < %s | FileCheck %s
; RUN: opt -passes=inline -S < %s | FileCheck %s
; Even for alwaysinline, a noduplicate call may move but not be copied.

declare void @barrier(i32) noduplicate

define internal void @called_twice() alwaysinline {
  call void @barrier(i32 2)
  ret void
}

define internal void @called_once() alwaysinline {
  call void @barrier(i32 1)
  ret void
}

; CHECK-LABEL: define void @caller(
; CHECK-NEXT:    call void @called_twice()
; CHECK-NEXT:    call void @called_twice()
; CHECK-NEXT:    call void @barrier(i32 1)
define void @caller() {
  call void @called_twice()
  call void @called_twice()
  call void @called_once()
  ret void
}
