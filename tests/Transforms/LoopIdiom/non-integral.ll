; RUN: opt -passes=loop-idiom -verify-each -S %s | FileCheck %s

; A non-integral pointer is not just its bytes, also inside an aggregate.

target datalayout = "ni:1"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @non_integral(
; CHECK: store { ptr addrspace(1) } %v
define void @non_integral(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds { ptr addrspace(1) }, ptr %q, i64 %i
  %to = getelementptr inbounds { ptr addrspace(1) }, ptr %p, i64 %i
  %v = load { ptr addrspace(1) }, ptr %from
  store { ptr addrspace(1) } %v, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %out
out:
  ret void
}

; CHECK-LABEL: @integral(
; CHECK: call void @llvm.memcpy
define void @integral(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds { ptr }, ptr %q, i64 %i
  %to = getelementptr inbounds { ptr }, ptr %p, i64 %i
  %v = load { ptr }, ptr %from
  store { ptr } %v, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %out
out:
  ret void
}
