; RUN: opt -passes=memcpyopt -check-semantics -S %s | FileCheck %s

declare void @produce(ptr captures(none)) memory(argmem: write) nounwind
declare void @produce_or_throw(ptr captures(none)) memory(argmem: write)
declare void @consume(ptr captures(none)) nounwind
declare void @by_value(ptr byval([16 x i8]) align 4)

; CHECK-LABEL: @copy_of_copy(
; CHECK: @llvm.memmove.p0.p0.i64(ptr %c, ptr %a, i64 8,
define void @copy_of_copy(ptr %a, ptr noalias %b, ptr %c) {
  call void @llvm.memcpy(ptr %b, ptr %a, i64 16, i1 false)
  call void @llvm.memcpy(ptr %c, ptr %b, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @original_has_changed(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 8,
define void @original_has_changed(ptr %a, ptr noalias %b, ptr %c) {
  call void @llvm.memcpy(ptr %b, ptr %a, i64 16, i1 false)
  store i8 0, ptr %a
  call void @llvm.memcpy(ptr %c, ptr %b, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @stores_become_memset(
; CHECK-NOT: store
; CHECK: @llvm.memset.p0.i64(ptr align 8 %p, i8 -1, i64 16,
; CHECK-NEXT: store i64 1
define void @stores_become_memset(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %r = getelementptr i8, ptr %p, i64 16
  store i64 -1, ptr %q, align 8
  store i64 -1, ptr %p, align 8
  store i64 1, ptr %r
  ret void
}

; CHECK-LABEL: @result_in_place(
; CHECK: call void @produce(ptr %out)
; CHECK-NEXT: ret void
define void @result_in_place(ptr noalias writable dereferenceable(16) %out) {
  %temporary = alloca [16 x i8]
  call void @produce(ptr %temporary)
  call void @llvm.memcpy(ptr %out, ptr %temporary, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @caller_would_see_half_a_result(
; CHECK: call void @produce_or_throw(ptr %temporary)
define void @caller_would_see_half_a_result(ptr noalias writable dereferenceable(16) %out) {
  %temporary = alloca [16 x i8]
  call void @produce_or_throw(ptr %temporary)
  call void @llvm.memcpy(ptr %out, ptr %temporary, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @callee_copies_anyway(
; CHECK: @by_value(ptr byval([16 x i8]) align 4 %p)
define void @callee_copies_anyway(ptr %p) {
  %copy = alloca [16 x i8], align 4
  call void @llvm.memcpy(ptr align 4 %copy, ptr align 4 %p, i64 16, i1 false)
  call void @by_value(ptr byval([16 x i8]) align 4 %copy)
  ret void
}

; CHECK-LABEL: @moved_variable(
; CHECK-NEXT: %old = alloca i64
; CHECK-NEXT: store i64 %x, ptr %old
; CHECK-NEXT: call void @consume(ptr %old)
define void @moved_variable(i64 %x) {
  %old = alloca i64
  %new = alloca i64
  store i64 %x, ptr %old
  call void @llvm.memcpy(ptr %new, ptr %old, i64 8, i1 false)
  call void @consume(ptr %new)
  ret void
}

; On the path without the copy both variables are alive.
; CHECK-LABEL: @both_alive_on_other_path(
; CHECK: store i64 2, ptr %new
define i64 @both_alive_on_other_path(i64 %x, i1 %c) {
  %old = alloca i64
  %new = alloca i64
  store i64 %x, ptr %old
  br i1 %c, label %copies, label %other
copies:
  call void @llvm.memcpy(ptr %new, ptr %old, i64 8, i1 false)
  ret i64 0
other:
  store i64 2, ptr %new
  %v = load i64, ptr %old
  ret i64 %v
}

; CHECK-LABEL: @moves(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr %apart,
; CHECK-NEXT: @llvm.memmove.p0.p0.i64(ptr %q,
define void @moves(ptr %p, ptr %q, ptr noalias %apart) {
  call void @llvm.memmove(ptr %apart, ptr %p, i64 16, i1 false)
  call void @llvm.memmove(ptr %q, ptr %p, i64 16, i1 false)
  ret void
}
