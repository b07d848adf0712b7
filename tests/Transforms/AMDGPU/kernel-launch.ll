; RUN: opt -passes=amdgpu-promote-kernel-arguments,infer-address-spaces,amdgpu-lower-kernel-attributes -S %s | FileCheck %s
; RUN: opt -O2 -S %s | FileCheck %s --check-prefixes=CHECK,O2
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @pointer_from_host(
; CHECK:       %row = load ptr, ptr addrspace(1) {{.*}} !amdgpu.noclobber
; CHECK:       store i32 1, ptr addrspace(1)
define amdgpu_kernel void @pointer_from_host(ptr %rows) {
  %row = load ptr, ptr %rows
  store i32 1, ptr %row
  ret void
}

; CHECK-LABEL: @pointer_overwritten(
; CHECK:       %row = load ptr, ptr addrspace(1) %{{[^,]*}}, align 8{{$}}
; CHECK:       store i32 1, ptr %row
define amdgpu_kernel void @pointer_overwritten(ptr %rows, ptr %other, ptr addrspace(3) %shared) {
  %flat = addrspacecast ptr addrspace(3) %shared to ptr
  store ptr %flat, ptr %other
  %row = load ptr, ptr %rows
  store i32 1, ptr %row
  ret void
}

; CHECK-LABEL: @size_y(
; CHECK:       ret i16 4
define i16 @size_y() !reqd_work_group_size !{i32 16, i32 4, i32 2} {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i64 6
  %size = load i16, ptr addrspace(4) %field
  ret i16 %size
}

; NOLINT(vacuous): the load must stay, and -O2 only adds attributes.
; CHECK-LABEL: @size_unknown(
; O2-NEXT:     tail call
; CHECK:       ret i16 %size
define i16 @size_unknown() {
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %packet, i64 6
  %size = load i16, ptr addrspace(4) %field
  ret i16 %size
}

; CHECK-LABEL: @no_remainder(
; CHECK:       ret i16 0
define i16 @no_remainder() "uniform-work-group-size"="true" {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 18
  %rest = load i16, ptr addrspace(4) %field
  ret i16 %rest
}

; The count is that of the full groups, and the only group may be partial.
; CHECK-LABEL: @few_groups(
; CHECK:       load i32, {{.*}} !range [[RANGE:![0-9]+]]
; CHECK:       [[RANGE]] = !{i32 0, i32 11}
define i32 @few_groups() "amdgpu-max-num-workgroups"="10,1,1" {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count = load i32, ptr addrspace(4) %hidden
  ret i32 %count
}
