; RUN: opt -passes=memcpyopt -verify-each -S %s | FileCheck %s

declare void @read(ptr captures(none)) memory(argmem: read)
declare void @update(ptr captures(none), ptr captures(none))
declare void @may_fail(ptr swifterror captures(none)) nounwind

; On the path without the copy, one call has both allocas, and may write one and then read the other.
; CHECK-LABEL: @both_in_one_call(
; CHECK: call void @update(ptr %to, ptr %from)
define void @both_in_one_call(i1 %c) {
  %from = alloca i64
  %to = alloca i64
  store i64 1, ptr %from
  br i1 %c, label %copy, label %other
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  call void @read(ptr %to)
  ret void
other:
  call void @update(ptr %to, ptr %from)
  ret void
}

; A swifterror slot is a register. It cannot be exchanged with ordinary memory.
; CHECK-LABEL: @from_swifterror(
; CHECK: call void @may_fail(ptr swifterror %error)
define void @from_swifterror() {
  %error = alloca swifterror ptr
  %copy = alloca ptr
  call void @may_fail(ptr swifterror %error)
  %v = load ptr, ptr %error
  store ptr %v, ptr %copy
  call void @read(ptr %copy)
  ret void
}

; CHECK-LABEL: @to_swifterror(
; CHECK: call void @may_fail(ptr swifterror %error)
define void @to_swifterror(ptr %p) {
  %plain = alloca ptr
  %error = alloca swifterror ptr
  store ptr %p, ptr %plain
  %v = load ptr, ptr %plain
  store ptr %v, ptr %error
  call void @may_fail(ptr swifterror %error)
  ret void
}
