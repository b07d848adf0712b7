; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Addresses, loads, stores and allocations. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @constant_offset_in_bytes(
; CHECK-NEXT:    [[V1:%.+]] = getelementptr inbounds nuw i8, ptr %p, i64 20
; CHECK-NEXT:    ret ptr [[V1]]
define ptr @constant_offset_in_bytes(ptr %p) {
  %r = getelementptr inbounds { i32, [4 x i16] }, ptr %p, i64 1, i32 1, i64 2
  ret ptr %r
}

; CHECK-LABEL: @index_is_widened(
; CHECK-NEXT:    [[V1:%.+]] = sext i32 %i to i64
; CHECK-NEXT:    [[V2:%.+]] = getelementptr inbounds i16, ptr %p, i64 [[V1]]
; CHECK-NEXT:    ret ptr [[V2]]
define ptr @index_is_widened(ptr %p, i32 %i) {
  %r = getelementptr inbounds [9 x i16], ptr %p, i32 0, i32 %i
  ret ptr %r
}

; CHECK-LABEL: @pointer_difference(
; CHECK-NEXT:    [[V1:%.+]] = shl nsw i64 %i, 2
; CHECK-NEXT:    ret i64 [[V1]]
define i64 @pointer_difference(ptr %p, i64 %i) {
  %q = getelementptr inbounds i32, ptr %p, i64 %i
  %x = ptrtoint ptr %q to i64
  %y = ptrtoint ptr %p to i64
  %r = sub i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: @forwarded_store(
; CHECK-NEXT:    store i32 %a, ptr %p, align 4
; CHECK-NEXT:    ret i32 %a
define i32 @forwarded_store(ptr %p, i32 %a) {
  store i32 %a, ptr %p
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @keeps_load_after_unknown_store(
; CHECK-NEXT:    store i32 %a, ptr %p, align 4
; CHECK-NEXT:    store i32 0, ptr %q, align 4
; CHECK-NEXT:    [[V1:%.+]] = load i32, ptr %p, align 4
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @keeps_load_after_unknown_store(ptr %p, ptr %q, i32 %a) {
  store i32 %a, ptr %p
  store i32 0, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @keeps_volatile_load(
; CHECK-NEXT:    store i32 %a, ptr %p, align 4
; CHECK-NEXT:    [[V1:%.+]] = load volatile i32, ptr %p, align 4
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @keeps_volatile_load(ptr %p, i32 %a) {
  store i32 %a, ptr %p
  %r = load volatile i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @overwritten_store(
; CHECK-NEXT:    store i32 2, ptr %p, align 4
; CHECK-NEXT:    ret void
define void @overwritten_store(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @keeps_volatile_store(
; CHECK-NEXT:    store volatile i32 1, ptr %p, align 4
; CHECK-NEXT:    store i32 2, ptr %p, align 4
; CHECK-NEXT:    ret void
define void @keeps_volatile_store(ptr %p) {
  store volatile i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @byte_copy(
; CHECK-NEXT:    [[V1:%.+]] = load i8, ptr %q, align 2
; CHECK-NEXT:    store i8 [[V1]], ptr %p, align 4
; CHECK-NEXT:    ret void
define void @byte_copy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 2 %q, i64 1, i1 false)
  ret void
}

@ones = constant [2 x i8] [i8 1, i8 1]
@half_poison = constant [2 x i8] [i8 1, i8 poison]

; CHECK-LABEL: @copy_of_constant(
; CHECK-NEXT:    store i16 257, ptr %p
define void @copy_of_constant(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @ones, i64 2, i1 false)
  ret void
}

; In an integer, one poison byte would spoil the other.
; CHECK-LABEL: @copy_of_unknown_bytes(
; CHECK-NEXT:    call void @llvm.memcpy.p0.p0.i64(ptr {{.*}} dereferenceable(2) %p,
define void @copy_of_unknown_bytes(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

; CHECK-LABEL: @copy_of_poison_byte(
; CHECK-NEXT:    store i16 1, ptr %p
define void @copy_of_poison_byte(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @half_poison, i64 2, i1 false)
  ret void
}

; CHECK-LABEL: @write_only_alloca(
; CHECK-NEXT:    ret void
define void @write_only_alloca(i32 %a) {
  %s = alloca [4 x i32]
  %e = getelementptr i32, ptr %s, i64 2
  store i32 %a, ptr %e
  store i32 %a, ptr %s
  ret void
}

; CHECK-LABEL: @keeps_escaped_alloca(
; CHECK-NEXT:    [[V1:%.+]] = alloca i32, align 4
; CHECK-NEXT:    store ptr [[V1]], ptr %p, align 8
; CHECK-NEXT:    ret void
define void @keeps_escaped_alloca(ptr %p) {
  %s = alloca i32
  store ptr %s, ptr %p
  ret void
}
