; Each of these rewrites is wrong in a corner of LangRef. Only the interpreter refutes any of them.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 2 refuted, 15 undecided

target datalayout = "p:32:32-p1:64:64:64:32"

declare ptr @malloc(i32)

define ptr @src_index_of_no_size(ptr %p) {
  ret ptr %p
}
define ptr @tgt_index_of_no_size(ptr %p) {
  %q = getelementptr inbounds [0 x i8], ptr %p, i32 1
  ret ptr %q
}

define i1 @src_wide_pointers(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %c = icmp eq ptr addrspace(1) %p, %q
  ret i1 %c
}
define i1 @tgt_wide_pointers(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = ptrtoint ptr addrspace(1) %p to i64
  %b = ptrtoint ptr addrspace(1) %q to i64
  %c = icmp eq i64 %a, %b
  ret i1 %c
}

define ptr @src_malloc_alignment() {
  %p = call ptr @malloc(i32 16)
  ret ptr %p
}
define ptr @tgt_malloc_alignment() {
  %p = call align 16 ptr @malloc(i32 16)
  ret ptr %p
}

define void @src_copy_of_the_dead(ptr %p) {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  call void @llvm.memcpy(ptr %p, ptr %a, i32 1, i1 false)
  call void @llvm.lifetime.end(ptr %a)
  ret void
}
define void @tgt_copy_of_the_dead(ptr %p) {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.memcpy(ptr %p, ptr %a, i32 1, i1 false)
  ret void
}

define half @src_canonical_constant() {
  %r = call half @llvm.canonicalize(half 0xH7C01)
  ret half %r
}
define half @tgt_canonical_constant() {
  ret half 0xH7C01
}

define half @src_canonical(half noundef %x) {
  %r = call half @llvm.canonicalize(half %x)
  ret half %r
}
define half @tgt_canonical(half noundef %x) {
  %r = call half @llvm.canonicalize(half %x)
  %a = fcmp uno half %x, 0.0
  %b = fcmp uno half %r, 0.0
  %both = and i1 %a, %b
  %s = select i1 %both, half %x, half %r
  ret half %s
}

define { <2 x i32> } @src_result_type() {
  ret { <2 x i32> } zeroinitializer
}
define { i32, i32 } @tgt_result_type() {
  ret { i32, i32 } zeroinitializer
}

define void @src_argument_type(ptr %f) {
  call void %f({ <2 x i32> } zeroinitializer)
  ret void
}
define void @tgt_argument_type(ptr %f) {
  call void %f({ i32, i32 } zeroinitializer)
  ret void
}

define void @src_collector() gc "shadow-stack" {
  ret void
}
define void @tgt_collector() {
  ret void
}

define i32 @src_wide_alignment(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 4) ]
  ret i32 0
}
define i32 @tgt_wide_alignment(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 4294967300) ]
  ret i32 0
}

define i8 @src_fixed_point_overflow(i8 noundef %x) {
  ret i8 0
}
define i8 @tgt_fixed_point_overflow(i8 noundef %x) {
  %r = call i8 @llvm.smul.fix(i8 %x, i8 %x, i32 1)
  ret i8 0
}

define float @src_flushed_result() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ret float 0x36A0000000000000
}
define float @tgt_flushed_result() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fptrunc double 0x36A0000000000000 to float
  ret float %r
}

define i32 @src_rounded_twice(float noundef %x) {
  %a = call i32 @llvm.lrint.i32.f32(float %x)
  %c = sub i32 %a, %a
  ret i32 %c
}
define i32 @tgt_rounded_twice(float noundef %x) {
  %a = call i32 @llvm.lrint.i32.f32(float %x)
  %b = call i32 @llvm.lrint.i32.f32(float %x)
  %c = sub i32 %a, %b
  ret i32 %c
}

define i1 @src_empty_object() {
  %a = alloca [4 x i8]
  %z = alloca [0 x i8]
  ret i1 false
}
define i1 @tgt_empty_object() {
  %a = alloca [4 x i8]
  %z = alloca [0 x i8]
  %m = getelementptr i8, ptr %a, i32 1
  %c = icmp eq ptr %m, %z
  ret i1 %c
}

define i8 @src_fixed_point_constant() {
  ret i8 0
}
define i8 @tgt_fixed_point_constant() {
  %r = call i8 @llvm.umul.fix(i8 64, i8 8, i32 1)
  ret i8 %r
}

define ptr @src_huge_stride(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 0
  ret ptr %q
}
define ptr @tgt_huge_stride(ptr %p) {
  %q = getelementptr nuw [4294967296 x i8], ptr %p, i32 1
  ret ptr %q
}

define half @src_partial_product() {
  %r = call ninf half @llvm.vector.reduce.fmul(half 0xH7BFF, <2 x half> <half 0xH7BFF, half 0.0>)
  ret half %r
}
define half @tgt_partial_product() {
  ret half 1.0
}
