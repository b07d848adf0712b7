; RUN: opt -passes=memcpyopt -verify-each -check-semantics -S %s | FileCheck %s
; Where the copy is skipped its destination is undef. The source, which may be poison, cannot take its place there.

; CHECK-LABEL: @sometimes(
; CHECK: load i8, ptr %to
define i8 @sometimes(i1 %c, i8 %x) {
  %from = alloca i8
  %to = alloca i8
  store i8 %x, ptr %from
  br i1 %c, label %copy, label %join
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 1, i1 false)
  br label %join
join:
  %v = load i8, ptr %to
  %zero = and i8 %v, 0
  ret i8 %zero
}

; CHECK-LABEL: @always(
; CHECK: load i8, ptr %from
define i8 @always(i1 %c, i8 %x) {
  %from = alloca i8
  %to = alloca i8
  store i8 %x, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 1, i1 false)
  br i1 %c, label %read, label %skip
read:
  %v = load i8, ptr %to
  ret i8 %v
skip:
  ret i8 0
}
