; A store may give memory a new type, so differing tags do not show that two stores miss each other.
; RUN: opt -passes=dse -verify-each -S %s | FileCheck %s --check-prefixes=CHECK,DSE
; RUN: opt -passes='early-cse<memssa>' -verify-each -S %s | FileCheck %s

; CHECK-LABEL: @written_back_as_another_type(
; CHECK: store i64 %v, ptr %p
define void @written_back_as_another_type(ptr %p) {
  %v = load i64, ptr %p, !tbaa !4
  store i64 %v, ptr %p, !tbaa !0
  ret void
}

; CHECK-LABEL: @written_back_to_a_union(
; CHECK: store i64 %v, ptr %p
define void @written_back_to_a_union(ptr %p) {
  %v = load i64, ptr %p, !tbaa !6
  store i64 %v, ptr %p, !tbaa !6
  ret void
}

; CHECK-LABEL: @written_back_as_it_was(
; CHECK-NOT: store
; CHECK: ret void
define void @written_back_as_it_was(ptr %p) {
  %v = load i64, ptr %p, !tbaa !0
  store i64 %v, ptr %p, !tbaa !0
  ret void
}

; CHECK-LABEL: @restored(
; CHECK: store i64 2, ptr %q
; CHECK-NEXT: store i64 %v, ptr %p
define void @restored(ptr %p, ptr %q) {
  %v = load i64, ptr %p, !tbaa !0
  store i64 2, ptr %q, !tbaa !4
  store i64 %v, ptr %p, !tbaa !0
  ret void
}

; CHECK-LABEL: @repeated(
; CHECK: store i64 2, ptr %q
; CHECK-NEXT: store i64 1, ptr %p
define void @repeated(ptr %p, ptr %q) {
  store i64 1, ptr %p, !tbaa !0
  call void @read()
  store i64 2, ptr %q, !tbaa !4
  store i64 1, ptr %p, !tbaa !0
  ret void
}

; CHECK-LABEL: @repeated_masked(
; CHECK: store i64 2, ptr %q
; CHECK-NEXT: call void @llvm.masked.store
define void @repeated_masked(ptr %p, ptr %q, <2 x i64> %v, <2 x i1> %m) {
  call void @llvm.masked.store(<2 x i64> %v, ptr %p, <2 x i1> %m), !tbaa !0
  call void @read()
  store i64 2, ptr %q, !tbaa !4
  call void @llvm.masked.store(<2 x i64> %v, ptr %p, <2 x i1> %m), !tbaa !0
  ret void
}

; DSE-LABEL: @tested_as_another_type(
; DSE: store i64 0, ptr %p
define void @tested_as_another_type(ptr %p) {
  %v = load i64, ptr %p, !tbaa !4
  %zero = icmp eq i64 %v, 0
  br i1 %zero, label %set, label %done
set:
  store i64 0, ptr %p, !tbaa !0
  br label %done
done:
  ret void
}

; DSE-LABEL: @zeroed_again(
; DSE: store i64 0, ptr %p
define ptr @zeroed_again(i64 %i) {
  %p = call ptr @calloc(i64 8, i64 8)
  %q = getelementptr i64, ptr %p, i64 %i
  store i64 2, ptr %q, !tbaa !4
  store i64 0, ptr %p, !tbaa !0
  ret ptr %p
}

; The narrow store must not join the wide one above the store to %q.
; DSE-LABEL: @absorbed(
; DSE: store i64 2, ptr %q
; DSE-NEXT: store i8 1, ptr %p
define void @absorbed(ptr %p, ptr %q) {
  store i64 0, ptr %p, !tbaa !0
  store i64 2, ptr %q, !tbaa !4
  store i8 1, ptr %p, !tbaa !0
  ret void
}

declare void @read() memory(read)
declare noalias ptr @calloc(i64, i64) allockind("alloc,zeroed") allocsize(0, 1) memory(inaccessiblemem: readwrite)

!0 = !{!1, !1, i64 0}
!1 = !{!"long", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"long long", !2, i64 0}
!6 = !{!2, !2, i64 0}
