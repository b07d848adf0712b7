; RUN: opt -passes=memcpyopt -verify-each -S %s | FileCheck %s

; A variable that the program has not changed since the setjmp keeps its value after a longjmp.

declare i32 @setjmp(ptr) returns_twice
declare void @write_or_jump(ptr captures(none)) nounwind
declare void @read(ptr captures(none)) memory(argmem: read)

; CHECK-LABEL: @result_in_place(
; CHECK: call void @write_or_jump(ptr %temporary)
define void @result_in_place(ptr %buffer) {
  %variable = alloca i64
  %temporary = alloca i64
  store i64 1, ptr %variable
  %jumped = call i32 @setjmp(ptr %buffer)
  %first = icmp eq i32 %jumped, 0
  br i1 %first, label %try, label %done
try:
  call void @write_or_jump(ptr %temporary)
  call void @llvm.memcpy.p0.p0.i64(ptr %variable, ptr %temporary, i64 8, i1 false)
  br label %done
done:
  call void @read(ptr %variable)
  ret void
}

; CHECK-LABEL: @merged_allocas(
; CHECK: call void @write_or_jump(ptr %copy)
define void @merged_allocas(ptr %buffer) {
  %variable = alloca i64
  %copy = alloca i64
  store i64 1, ptr %variable
  %jumped = call i32 @setjmp(ptr %buffer)
  %first = icmp eq i32 %jumped, 0
  br i1 %first, label %try, label %caught
try:
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %variable, i64 8, i1 false)
  call void @write_or_jump(ptr %copy)
  ret void
caught:
  call void @read(ptr %variable)
  ret void
}
