; RUN: opt -passes=amdgpu-promote-alloca-to-vector -verify-each -S %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; Without inbounds, the index 1 << 30 is a way to reach element 0.
; CHECK-LABEL: @offset_may_wrap(
; CHECK:         [[INDEX:%.*]] = and i32 %i, 1073741823
; CHECK-NEXT:    extractelement <4 x i32> %all, i32 [[INDEX]]
define i32 @offset_may_wrap(<4 x i32> %all, i32 %i) {
  %array = alloca [4 x i32], align 16, addrspace(5)
  store <4 x i32> %all, ptr addrspace(5) %array
  %at = getelementptr i32, ptr addrspace(5) %array, i32 %i
  %r = load i32, ptr addrspace(5) %at
  ret i32 %r
}

; CHECK-LABEL: @offset_in_bounds(
; CHECK:         extractelement <4 x i32> %all, i32 %i
define i32 @offset_in_bounds(<4 x i32> %all, i32 %i) {
  %array = alloca [4 x i32], align 16, addrspace(5)
  store <4 x i32> %all, ptr addrspace(5) %array
  %at = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %i
  %r = load i32, ptr addrspace(5) %at
  ret i32 %r
}
