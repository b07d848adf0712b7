; What every kernel that reaches a function knows of its launch holds in that function too.
; RUN: opt -passes=amdgpu-attributor -S %s | sed 's/"amdgpu-no-[a-z-]*" //g' | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@table = addrspace(1) global ptr @address_taken

; CHECK: @small() [[SMALL:#[0-9]+]]
define amdgpu_kernel void @small() "amdgpu-flat-work-group-size"="32,64" "amdgpu-max-num-workgroups"="2,3,4"
    "amdgpu-waves-per-eu"="2,4" "uniform-work-group-size"="true" {
  call void @middle()
  call void @shared()
  call void @exported()
  call void @address_taken()
  call void @own_bounds()
  ret void
}

define amdgpu_kernel void @large() "amdgpu-flat-work-group-size"="128,256" "amdgpu-max-num-workgroups"="5,1,1"
    "amdgpu-waves-per-eu"="3" {
  call void @shared()
  ret void
}

; CHECK: @leaf() [[SMALL]]
define internal void @leaf() {
  ret void
}

; CHECK: @middle() [[SMALL]]
define internal void @middle() {
  call void @leaf()
  ret void
}

; CHECK: @shared() [[BOTH:#[0-9]+]]
define internal void @shared() {
  ret void
}

; These two may have other callers.
; CHECK: @exported() [[ANY:#[0-9]+]]
define void @exported() {
  ret void
}

; CHECK: @address_taken() [[ANY]]
define internal void @address_taken() {
  ret void
}

; CHECK: @own_bounds() [[OWN:#[0-9]+]]
define internal void @own_bounds() "amdgpu-flat-work-group-size"="1,128" {
  ret void
}

; CHECK: [[SMALL]] = { "amdgpu-flat-work-group-size"="32,64" "amdgpu-max-num-workgroups"="2,3,4" "amdgpu-waves-per-eu"="2,4" "uniform-work-group-size"="true" }
; CHECK: [[BOTH]] = { "amdgpu-flat-work-group-size"="32,256" "amdgpu-max-num-workgroups"="5,3,4" "amdgpu-waves-per-eu"="3" "uniform-work-group-size"="false" }
; CHECK: [[ANY]] = { "uniform-work-group-size"="false" }
; CHECK: [[OWN]] = { "amdgpu-flat-work-group-size"="1,128" "amdgpu-max-num-workgroups"="2,3,4"
