; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-promote-alloca-to-vector -S %s | FileCheck %s

; CHECK-LABEL: @table(
; CHECK-NOT:   alloca
; CHECK:       [[ROW:%.*]] = mul i32 %i, 2
; CHECK-NEXT:  [[AT:%.*]] = add i32 [[ROW]], 1
; CHECK-NEXT:  [[ALL:%.*]] = insertelement <4 x i32> zeroinitializer, i32 %x, i32 [[AT]]
; CHECK-NEXT:  [[R:%.*]] = extractelement <4 x i32> [[ALL]], i32 3
; CHECK-NEXT:  ret i32 [[R]]
define i32 @table(i32 %i, i32 %x) {
  %a = alloca [2 x [2 x i32]], addrspace(5)
  call void @llvm.memset.p5.i32(ptr addrspace(5) %a, i8 0, i32 16, i1 false)
  %cell = getelementptr inbounds [2 x [2 x i32]], ptr addrspace(5) %a, i32 0, i32 %i, i32 1
  store i32 %x, ptr addrspace(5) %cell
  %last = getelementptr i8, ptr addrspace(5) %a, i32 12
  %r = load i32, ptr addrspace(5) %last
  ret i32 %r
}

; CHECK-LABEL: @stay(
; CHECK-NEXT:  %escapes = alloca
; CHECK-NEXT:  %by.bytes = alloca
; CHECK-NEXT:  %large = alloca
define void @stay(ptr %out, i32 %i) {
  %escapes = alloca [2 x i32], addrspace(5)
  %by.bytes = alloca [2 x i32], addrspace(5)
  %large = alloca [64 x i32], addrspace(5)
  store ptr addrspace(5) %escapes, ptr %out
  %odd = getelementptr i8, ptr addrspace(5) %by.bytes, i32 %i
  store i32 1, ptr addrspace(5) %odd, align 1
  store i32 1, ptr addrspace(5) %large
  ret void
}
