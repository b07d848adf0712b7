; RUN: opt -passes=inline -S %s | FileCheck %s

; The scope changes nothing in what @fill writes, and -check-semantics must not think so.
; CHECK-LABEL: @outer(
; CHECK: call void @fill(ptr %buffer), !alias.scope
define void @outer(ptr %buffer) {
  call void @exclusive(ptr %buffer)
  ret void
}

define internal void @exclusive(ptr noalias %buffer) {
  call void @fill(ptr %buffer)
  ret void
}

declare void @fill(ptr) nounwind memory(argmem: write)
