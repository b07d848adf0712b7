; RUN: opt -passes=memcpyopt -verify-each -check-semantics -S %s | FileCheck %s
; What a call leaves unwritten in a temporary is undef. The destination that takes its place may hold poison.

define void @write_half(ptr captures(none) %p) nounwind willreturn nosync memory(argmem: write) {
  store i8 1, ptr %p
  ret void
}

define void @write_all(ptr captures(none) initializes((0, 2)) %p) nounwind willreturn nosync memory(argmem: write) {
  store i16 1, ptr %p, align 1
  ret void
}

; CHECK-LABEL: @written_before(
; CHECK: call void @llvm.memset.p0.i64(ptr {{.*}}%to, i8 undef, i64 2,
; CHECK-NEXT: call void @write_half(ptr %to)
; CHECK-NEXT: getelementptr
define i8 @written_before() {
  %to = alloca [2 x i8]
  %temporary = alloca [2 x i8]
  store i16 poison, ptr %to, align 1
  call void @write_half(ptr %temporary)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %temporary, i64 2, i1 false)
  %second = getelementptr i8, ptr %to, i64 1
  %byte = load i8, ptr %second
  %zero = and i8 %byte, 0
  ret i8 %zero
}

; CHECK-LABEL: @uninitialized(
; CHECK-NOT: memset
; CHECK: call void @write_half(ptr %to)
define i8 @uninitialized() {
  %to = alloca [2 x i8]
  %temporary = alloca [2 x i8]
  call void @write_half(ptr %temporary)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %temporary, i64 2, i1 false)
  %byte = load i8, ptr %to
  ret i8 %byte
}

; CHECK-LABEL: @all_overwritten(
; CHECK-NOT: memset
; CHECK: call void @write_all(ptr %to)
define void @all_overwritten(ptr noalias writable dereferenceable(2) %to) {
  %temporary = alloca [2 x i8]
  call void @write_all(ptr %temporary)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %temporary, i64 2, i1 false)
  ret void
}
