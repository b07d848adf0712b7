; RUN: opt -passes=early-cse -verify-each -S %s | FileCheck %s
; A call that may not return can take some lanes away, so the same convergent call gives another result after it.

target triple = "amdgcn-amd-amdhsa"

declare i1 @all(i1) convergent nounwind willreturn memory(none)

; CHECK-LABEL: @same_lanes(
; CHECK: ret i64 0
define amdgpu_ps i64 @same_lanes(i1 %c, ptr addrspace(1) %p) {
  %before = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  store i32 0, ptr addrspace(1) %p
  %after = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %gone = xor i64 %before, %after
  ret i64 %gone
}

; CHECK-LABEL: @killed(
; CHECK: %gone = xor i64 %before, %after
define amdgpu_ps i64 @killed(i1 %c, i1 %stays) {
  %before = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  call void @llvm.amdgcn.kill(i1 %stays)
  %after = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %gone = xor i64 %before, %after
  ret i64 %gone
}

; CHECK-LABEL: @demoted(
; CHECK: %gone = xor i64 %before, %after
define amdgpu_ps i64 @demoted(i1 %c, i1 %stays) {
  %before = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  %after = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %gone = xor i64 %before, %after
  ret i64 %gone
}

; CHECK-LABEL: @assumed(
; CHECK: ret i1 %after
define amdgpu_ps i1 @assumed(i1 %c, i1 %stays) {
  %before = call i1 @all(i1 %c)
  call void @llvm.assume(i1 %before)
  call void @llvm.amdgcn.kill(i1 %stays)
  %after = call i1 @all(i1 %c)
  ret i1 %after
}
