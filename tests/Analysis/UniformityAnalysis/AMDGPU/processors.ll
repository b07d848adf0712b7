; The wave size comes from the subarch, -mcpu, -mattr and the function's own attributes.
; DEFINE: %{print} = opt -passes='print<uniformity>' -disable-output %s
; RUN: %{print} -mtriple=amdgpu9.0a-amd-amdhsa 2>&1 | FileCheck %s --check-prefixes=CHECK,WAVE64,SAME
; RUN: %{print} -mtriple=amdgpu11-amd-amdhsa -mcpu=gfx1151 2>&1 | FileCheck %s --check-prefixes=CHECK,WAVE32,SAME
; RUN: %{print} -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 2>&1 | FileCheck %s --check-prefixes=CHECK,WAVE64,SAME
; RUN: %{print} -mtriple=amdgpu12.50-amd-amdhsa 2>&1 | FileCheck %s --check-prefixes=CHECK,WAVE32,OWN
; RUN: not %{print} -mtriple=amdgcn-- -mcpu=gfx90b 2>&1 | FileCheck %s --check-prefix=TYPO
; RUN: not %{print} -mtriple=amdgpu9.0a-amd-amdhsa -mcpu=gfx1100 2>&1 | FileCheck %s --check-prefix=CLASH
; RUN: %{print} -mtriple=x86_64-- 2>&1 | FileCheck %s --check-prefix=CPU --implicit-check-not=DIVERGENT

; TYPO:  error: unknown AMDGPU processor 'gfx90b'; did you mean 'gfx90{{.}}'?
; CLASH: error: -mcpu=gfx1100 contradicts the triple's amdgpu9.0a, which means gfx90a
; CPU:   ALL VALUES UNIFORM

; CHECK-LABEL: 'rows_of_32':
; WAVE32:      {{^ +}}%y = call
; WAVE64:      DIVERGENT: %y = call
; CHECK-NEXT:  {{^ +}}%z = call
; CHECK-NEXT:  {{^ +}}%slot = alloca
; SAME-NEXT:   {{^ +}}%flat = addrspacecast
; OWN-NEXT:    DIVERGENT: %flat = addrspacecast
define amdgpu_kernel void @rows_of_32() !reqd_work_group_size !{i32 32, i32 4, i32 1} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %slot = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  ret void
}

; CHECK-LABEL: 'own_processor':
; CHECK:       DIVERGENT: %half = lshr
; CHECK-NEXT:  {{^ +}}%wave = lshr
define amdgpu_kernel void @own_processor() "target-cpu"="gfx900" !reqd_work_group_size !{i32 256, i32 1, i32 1} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %half = lshr i32 %x, 5
  %wave = lshr i32 %x, 6
  ret void
}

; CHECK-LABEL: 'sources':
; CHECK-NEXT:  DIVERGENT ARGUMENTS:
; CHECK-NEXT:  DIVERGENT: i32 %v
; CHECK-EMPTY:
; CHECK:       {{^ +}}%global = load
; CHECK-NEXT:  DIVERGENT: %anywhere = load
; CHECK-NEXT:  DIVERGENT: %old = atomicrmw
; CHECK-NEXT:  DIVERGENT: %pair = call
; CHECK-NEXT:  {{^ +}}%scalar = extractvalue
; CHECK-NEXT:  DIVERGENT: %vector = extractvalue
; CHECK-NEXT:  {{^ +}}%picked = call
define amdgpu_ps void @sources(ptr addrspace(1) inreg %p, ptr inreg %q, i32 %v) {
  %global = load volatile i32, ptr addrspace(1) %p
  %anywhere = load i32, ptr %q
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %pair = call { i32, i32 } asm "", "=s,=v,v"(i32 %v)
  %scalar = extractvalue { i32, i32 } %pair, 0
  %vector = extractvalue { i32, i32 } %pair, 1
  %picked = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %v, i32 %global)
  ret void
}

; CHECK-LABEL: 'alone':
; CHECK-NEXT:  ALL VALUES UNIFORM
define void @alone(i32 %v) "amdgpu-flat-work-group-size"="1,1" {
  ret void
}
