; RUN: opt -passes=memcpyopt -verify-each -S %s | FileCheck %s
; Memory with an immutable type tag never changes, but may be freed. Its read must not move below such a call.

target triple = "x86_64-unknown-linux-gnu"

declare void @release(ptr)
declare void @take(ptr byval([32 x i8]) align 1)
declare void @inspect(ptr noalias readonly captures(none))

; CHECK-LABEL: @load_and_store(
; CHECK-NEXT: %pair = load
; CHECK-NEXT: call void @release(
define void @load_and_store(ptr %table, ptr %out) {
  %pair = load { i32, i32 }, ptr %table, !tbaa !2
  call void @release(ptr %table)
  store { i32, i32 } %pair, ptr %out
  ret void
}

; CHECK-LABEL: @copy_of_copy(
; CHECK: call void @release(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr %out, ptr %saved,
define void @copy_of_copy(ptr %table, ptr noalias %out) {
  %saved = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %table, i64 32, i1 false), !tbaa !2
  call void @release(ptr %table)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %saved, i64 32, i1 false)
  ret void
}

; CHECK-LABEL: @passed_by_value(
; CHECK: call void @take({{.*}} %saved)
define void @passed_by_value(ptr %table) {
  %saved = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %table, i64 32, i1 false), !tbaa !2
  call void @release(ptr %table)
  call void @take(ptr byval([32 x i8]) align 1 %saved)
  ret void
}

; The callee itself may free the original.
; CHECK-LABEL: @passed_to_reader(
; CHECK: call void @inspect(ptr %saved)
define void @passed_to_reader(ptr %table) {
  %saved = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %table, i64 32, i1 false), !tbaa !2
  call void @inspect(ptr %saved)
  ret void
}

; CHECK-LABEL: @still_allocated(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %out, ptr %table,
define void @still_allocated(ptr %table, ptr noalias %out) {
  %saved = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %table, i64 32, i1 false), !tbaa !2
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %saved, i64 32, i1 false)
  ret void
}

!0 = !{!"types"}
!1 = !{!"table", !0, i64 0}
!2 = !{!1, !1, i64 0, i64 1}
