; A store may give memory a new type, so it may overwrite what an access of another type has touched.
; RUN: opt -passes=memcpyopt -verify-each -S %s | FileCheck %s

; CHECK-LABEL: @origin_reused(
; CHECK: store i64 2, ptr %q
; CHECK-NEXT: call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %saved,
define void @origin_reused(ptr noalias %to, ptr %p, ptr %q) {
  %saved = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %saved, ptr %p, i64 8, i1 false), !tbaa !0
  store i64 2, ptr %q, !tbaa !4
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %saved, i64 8, i1 false), !tbaa !0
  ret void
}

; CHECK-LABEL: @overlapping(
; CHECK-NEXT: call void @llvm.memmove
define void @overlapping(ptr %p, ptr %q) {
  %v = load [4 x i64], ptr %p, !tbaa !0
  store [4 x i64] %v, ptr %q, !tbaa !4
  ret void
}

; The old content of %to is read as another type, after the call.
; CHECK-LABEL: @read_before_the_copy(
; CHECK: call void @fill(ptr %made)
define i64 @read_before_the_copy(ptr noalias writable dereferenceable(64) align 8 %to, i64 %i) {
  %made = alloca i64, align 8
  call void @fill(ptr %made)
  %q = getelementptr i64, ptr %to, i64 %i
  %old = load i64, ptr %q, !tbaa !4
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr %made, i64 8, i1 false), !tbaa !0
  ret i64 %old
}

declare void @fill(ptr captures(none)) nounwind willreturn nosync memory(argmem: write)

!0 = !{!1, !1, i64 0}
!1 = !{!"long", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"long long", !2, i64 0}
