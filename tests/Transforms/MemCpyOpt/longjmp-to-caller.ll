; After a longjmp to a caller that skips the copy, the destination must be as it was.
; RUN: opt -passes=memcpyopt -verify-each -S %s | FileCheck %s

declare void @may_jump(ptr captures(none)) nounwind
declare void @comes_back(ptr captures(none)) nounwind willreturn

; CHECK-LABEL: @seen_after_jump(
; CHECK: call void @may_jump(ptr %result)
define void @seen_after_jump(ptr noalias writable dereferenceable(16) %p) nounwind {
  %result = alloca [16 x i8], align 1
  call void @may_jump(ptr %result)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %result, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @no_jump(
; CHECK: call void @comes_back(ptr %p)
define void @no_jump(ptr noalias writable dereferenceable(16) %p) nounwind {
  %result = alloca [16 x i8], align 1
  call void @comes_back(ptr %result)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %result, i64 16, i1 false)
  ret void
}
