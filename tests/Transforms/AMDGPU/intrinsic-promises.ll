; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; The range was about the masked number.
; CHECK-LABEL: @lane_number(
; CHECK-NEXT:    @llvm.amdgcn.readlane.i32(i32 %x, i32 %n)
define i32 @lane_number(i32 %x, i32 %n) {
  %masked = and i32 %n, 63
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 range(i32 0, 64) %masked)
  ret i32 %r
}

; CHECK-LABEL: @swapped_comparison(
; CHECK-NEXT:    @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 3, i32 34)
define i64 @swapped_comparison(i32 %x) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 range(i32 0, 8) 3, i32 %x, i32 36)
  ret i64 %r
}

; With globally addressable scratch, the flat address holds the number of the lane that casts.
; CHECK-LABEL: @cast_depends_on_lane(
; CHECK-NEXT:    %flat = addrspacecast
; CHECK-NEXT:    @llvm.amdgcn.readfirstlane.p0(ptr %flat)
define ptr @cast_depends_on_lane(ptr addrspace(5) %p) "target-cpu"="gfx1250" {
  %flat = addrspacecast ptr addrspace(5) %p to ptr
  %r = call ptr @llvm.amdgcn.readfirstlane.p0(ptr %flat)
  ret ptr %r
}

; CHECK-LABEL: @cast_is_same_in_all_lanes(
; CHECK-NEXT:    @llvm.amdgcn.readfirstlane.p5(ptr addrspace(5) %p)
define ptr @cast_is_same_in_all_lanes(ptr addrspace(5) %p) "target-cpu"="gfx900" {
  %flat = addrspacecast ptr addrspace(5) %p to ptr
  %r = call ptr @llvm.amdgcn.readfirstlane.p0(ptr %flat)
  ret ptr %r
}

; Bit 31 of the cache policy makes a load volatile.
; CHECK-LABEL: @volatile_load(
; CHECK-NEXT:    call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(
define float @volatile_load(ptr addrspace(8) %buffer, i32 %at) {
  %all = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %buffer, i32 %at, i32 0,
                                                                 i32 -2147483648)
  %r = extractelement <4 x float> %all, i64 0
  ret float %r
}

; CHECK-LABEL: @coherent_load(
; CHECK-NEXT:    call float @llvm.amdgcn.raw.ptr.buffer.load.f32(
define float @coherent_load(ptr addrspace(8) %buffer, i32 %at) {
  %all = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 1)
  %r = extractelement <4 x float> %all, i32 0
  ret float %r
}
