; RUN: opt -passes=loop-idiom -verify-each -check-semantics -S %s | FileCheck %s

; The load stays in the loop, where it now reads bytes that the memmove has shifted by three. They need not be in its
; range: where it saw the bytes 1, 0 it may see 0, 1.
; CHECK-LABEL: @shifted_bytes(
; CHECK: call void @llvm.memmove
; CHECK: load i16, ptr %from, align 1, !range !{{[0-9]+$}}
define void @shifted_bytes(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr inbounds i16, ptr %p, i64 %i
  %from = getelementptr inbounds i8, ptr %to, i64 3
  %v = load i16, ptr %from, align 1, !range !0, !noundef !{}
  store i16 %v, ptr %to, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %out
out:
  ret void
}

; A memcpy leaves its source as it was.
; CHECK-LABEL: @same_bytes(
; CHECK: call void @llvm.memcpy
; CHECK: load i16, ptr %from, align 1, !range !{{[0-9]+}}, !noundef
define void @same_bytes(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr inbounds i16, ptr %p, i64 %i
  %from = getelementptr inbounds i16, ptr %q, i64 %i
  %v = load i16, ptr %from, align 1, !range !0, !noundef !{}
  store i16 %v, ptr %to, align 1
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %out
out:
  ret void
}

!0 = !{i16 0, i16 2}
