; RUN: opt -passes=memcpyopt -verify-each -S %s | FileCheck %s

; A non-integral pointer is not just its bytes, however deep it lies in an aggregate.

target datalayout = "ni:1"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @nested(
; CHECK: store { i64, [1 x ptr addrspace(1)] } %v, ptr %to
define void @nested(ptr noalias %to, ptr %from) {
  %v = load { i64, [1 x ptr addrspace(1)] }, ptr %from
  store { i64, [1 x ptr addrspace(1)] } %v, ptr %to
  ret void
}

; CHECK-LABEL: @integral(
; CHECK: call void @llvm.memcpy
define void @integral(ptr noalias %to, ptr %from) {
  %v = load { { ptr }, { ptr } }, ptr %from
  store { { ptr }, { ptr } } %v, ptr %to
  ret void
}
