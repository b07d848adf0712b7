; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=inline -S %s | FileCheck %s

define i32 @ordinary() "target-features"="+xnack" {
  ret i32 1
}

; CHECK-LABEL: @same_modes(
; CHECK-NEXT:  ret i32 1
define i32 @same_modes() "amdgpu-ieee"="true" {
  %r = call i32 @ordinary()
  ret i32 %r
}

; A shader is not in IEEE mode unless it says so.
; CHECK-LABEL: @shader(
; CHECK-NEXT:  call i32 @ordinary()
define amdgpu_ps i32 @shader() {
  %r = call i32 @ordinary()
  ret i32 %r
}
