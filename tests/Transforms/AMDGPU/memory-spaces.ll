; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s --check-prefix=ALIAS
; RUN: opt -passes=infer-address-spaces,amdgpu-lower-kernel-attributes,amdgpu-promote-alloca-to-vector -S %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; Constant memory is a view of global memory. A flat pointer reaches all but region memory.
; ALIAS-LABEL: Function: spaces
; ALIAS-DAG:   MayAlias: {{.*}} %flat, {{.*}} %global
; ALIAS-DAG:   MayAlias: {{.*}} %constant, {{.*}} %global
; ALIAS-DAG:   NoAlias: {{.*}} %global, {{.*}} %local
; ALIAS-DAG:   NoAlias: {{.*}} %flat, {{.*}} %region
define void @spaces(ptr %flat, ptr addrspace(1) %global, ptr addrspace(2) %region, ptr addrspace(3) %local, ptr addrspace(4) %constant) {
  load i8, ptr %flat
  load i8, ptr addrspace(1) %global
  load i8, ptr addrspace(2) %region
  load i8, ptr addrspace(3) %local
  load i8, ptr addrspace(4) %constant
  ret void
}

; CHECK-LABEL: @neither(
; CHECK:         load i32, ptr addrspace(1)
define i32 @neither(ptr %p) {
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %p)
  %private = call i1 @llvm.amdgcn.is.private(ptr %p)
  %not.shared = xor i1 %shared, true
  %not.private = xor i1 %private, true
  %global = and i1 %not.shared, %not.private
  call void @llvm.assume(i1 %global)
  %field = getelementptr i32, ptr %p, i64 1
  %r = load i32, ptr %field
  ret i32 %r
}

; CHECK-LABEL: @flat_atomic(
; CHECK:         call float @llvm.amdgcn.flat.atomic.fmax.num.f32.p1.f32(ptr addrspace(1) %p,
define float @flat_atomic(ptr addrspace(1) %p) {
  %flat = addrspacecast ptr addrspace(1) %p to ptr
  %r = call float @llvm.amdgcn.flat.atomic.fmax.num.f32.p0(ptr %flat, float 1.0)
  ret float %r
}

; Without partial groups, every group is one of the full ones.
; CHECK-LABEL: @own_size(
; CHECK:         select i1 true, i16 16, i16 0
define i16 @own_size() "uniform-work-group-size"="true" !reqd_work_group_size !{i32 16, i32 1, i32 1} {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %count = load i32, ptr addrspace(4) %hidden
  %is.full = icmp ult i32 %id, %count
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %size = load i16, ptr addrspace(4) %field
  %r = select i1 %is.full, i16 %size, i16 0
  ret i16 %r
}

; CHECK-LABEL: @rows_of_a_private_array(
; CHECK-NOT:     alloca
; CHECK:         ret <2 x i32>
define <2 x i32> @rows_of_a_private_array(<4 x i32> %all, <2 x i32> %row, i1 %which) {
  %array = alloca [2 x [2 x i32]], align 16, addrspace(5)
  store <4 x i32> %all, ptr addrspace(5) %array
  %index = zext i1 %which to i32
  %chosen = getelementptr [2 x i32], ptr addrspace(5) %array, i32 %index
  store <2 x i32> %row, ptr addrspace(5) %chosen
  %r = load <2 x i32>, ptr addrspace(5) %array
  ret <2 x i32> %r
}
