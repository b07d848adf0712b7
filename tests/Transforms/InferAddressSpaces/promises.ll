; RUN: opt -passes=infer-address-spaces -verify-each -S %s | FileCheck %s

; What holds of a flat address need not hold of the offset in local memory, which may be 0.

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @not_null(
; CHECK: call void @llvm.memset.p3.i64(ptr addrspace(3) align 4 %p,
define void @not_null(ptr addrspace(3) %p) {
  %flat = addrspacecast ptr addrspace(3) %p to ptr
  call void @llvm.memset.p0.i64(ptr nonnull align 4 %flat, i8 0, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @out_and_back(
; CHECK: %back = getelementptr i8, ptr addrspace(3) %out, i64 16
define i8 @out_and_back(ptr addrspace(3) %p) {
  %flat = addrspacecast ptr addrspace(3) %p to ptr
  %out = getelementptr i8, ptr %flat, i64 -16
  %back = getelementptr nuw i8, ptr %out, i64 16
  %v = load i8, ptr %back
  ret i8 %v
}

; CHECK-LABEL: @in_bounds(
; CHECK: %field = getelementptr inbounds nuw i8, ptr addrspace(3) %p, i64 16
define i8 @in_bounds(ptr addrspace(3) %p) {
  %flat = addrspacecast ptr addrspace(3) %p to ptr
  %field = getelementptr inbounds nuw i8, ptr %flat, i64 16
  %v = load i8, ptr %field
  ret i8 %v
}
