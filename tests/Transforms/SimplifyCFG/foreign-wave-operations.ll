; The wave operations of NVPTX, SPIR-V and DirectX are convergent even if the text does not say so. Hoisted out of both
; arms, they would be run by the lanes of the two together.
; RUN: opt -passes='simplifycfg<hoist-common-insts>' -verify-each -S %s | FileCheck %s

; CHECK-LABEL: @declared(
; CHECK: common.ret:
; CHECK-COUNT-2: call i32 @llvm.nvvm.activemask(
define i32 @declared(i1 %odd) {
  br i1 %odd, label %left, label %right
left:
  %a = call i32 @llvm.nvvm.activemask()
  ret i32 %a
right:
  %b = call i32 @llvm.nvvm.activemask()
  ret i32 %b
}

; CHECK-LABEL: @undeclared(
; CHECK: common.ret:
; CHECK-COUNT-2: call i32 @llvm.spv.wave.reduce.sum.i32(
define i32 @undeclared(i1 %odd, i32 %x) {
  br i1 %odd, label %left, label %right
left:
  %a = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %x)
  ret i32 %a
right:
  %b = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %x)
  ret i32 %b
}

; CHECK-LABEL: @one_lane(
; CHECK-NOT: br
; CHECK: %a = call i32 @llvm.nvvm.read.ptx.sreg.tid.x(
; CHECK-NEXT: ret i32 %a
define i32 @one_lane(i1 %odd) {
  br i1 %odd, label %left, label %right
left:
  %a = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %a
right:
  %b = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %b
}

declare i32 @llvm.nvvm.activemask()
