; RUN: split-file %s %t
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-regbanklegalize -S %t/copies.ll | FileCheck %s
; RUN: not opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-regbanklegalize -S %t/descriptor.ll 2>&1 | FileCheck %s --check-prefix=DESCRIPTOR
; RUN: not opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-regbanklegalize -S %t/callee.ll 2>&1 | FileCheck %s --check-prefix=CALLEE
; RUN: not opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-regbanklegalize -S %t/late.ll 2>&1 | FileCheck %s --check-prefix=LATE
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<amdgpu-regbankselect>' -disable-output %t/copies.ll 2>&1 | FileCheck %s --check-prefix=BANKS

;--- copies.ll
; BANKS:      Register banks for function 'lane_number':
; BANKS-NEXT:   VGPR: i32 %x
; BANKS-NEXT:   VGPR: i32 %divergent
; BANKS-NEXT:   SGPR: i32 %uniform
; CHECK-LABEL: @lane_number(
; CHECK-NEXT:    [[FIRST:%.*]] = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %divergent)
; CHECK-NEXT:    %a = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 [[FIRST]])
; CHECK-NEXT:    %b = call i32 @llvm.amdgcn.readlane.i32(i32 %a, i32 %uniform)
define i32 @lane_number(i32 %x, i32 %divergent, i32 inreg %uniform) {
  %a = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 %divergent)
  %b = call i32 @llvm.amdgcn.readlane.i32(i32 %a, i32 %uniform)
  ret i32 %b
}

; CHECK-LABEL: @calls(
; CHECK-NEXT:    [[A:%.*]] = call float @llvm.amdgcn.readfirstlane.f32(float %y)
; CHECK-NEXT:    call void @scalar_second(i32 %x, float [[A]])
; CHECK-NEXT:    [[B:%.*]] = call float @llvm.amdgcn.readfirstlane.f32(float %y)
; CHECK-NEXT:    call i32 asm "", "=v,v,s,~{memory}"(i32 %x, float [[B]])
; CHECK-NEXT:    [[C:%.*]] = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
; CHECK-NEXT:    call void @llvm.amdgcn.s.sendmsg(i32 1, i32 [[C]])
define void @calls(i32 %x, float %y) {
  call void @scalar_second(i32 %x, float %y)
  call i32 asm "", "=v,v,s,~{memory}"(i32 %x, float %y)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %x)
  ret void
}
declare void @scalar_second(i32, float inreg)

; The data and the vector offset of a store may be divergent.
; CHECK-LABEL: @buffer(
; CHECK-NEXT:    call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %data, <4 x i32> %descriptor, i32 %at,
define void @buffer(<4 x i32> %data, <4 x i32> inreg %descriptor, i32 %at) {
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %data, <4 x i32> %descriptor, i32 %at, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @tokens(
; CHECK:         call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n) [ "convergencectrl"(token %entry) ]
; CHECK:         [[ANCHOR:%.*]] = call token @llvm.experimental.convergence.anchor()
; CHECK-NEXT:    call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n) [ "convergencectrl"(token [[ANCHOR]]) ]
define i32 @tokens(i32 %x, i32 %n) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  %a = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 %n) [ "convergencectrl"(token %entry) ]
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %n)
  ret i32 %a
}

;--- descriptor.ll
; DESCRIPTOR: the descriptor or offset %offset must be in an SGPR, but is in a VGPR: lanes may disagree on it
; DESCRIPTOR: %offset is a source of divergence
define float @load(ptr addrspace(8) inreg %descriptor, i32 %offset) {
  %r = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %descriptor, i32 0, i32 %offset, i32 0)
  ret float %r
}

;--- callee.ll
; CALLEE: the callee %f must be in an SGPR
define void @indirect(ptr %f) {
  call void %f()
  ret void
}

;--- late.ll
; LATE: the lane mask %count must be in an SGPR
; LATE: the instruction uses %count after the cycle at %loop
define void @late(i64 %limit) {
entry:
  br label %loop
loop:
  %count = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %count, 1
  %done = icmp uge i64 %count, %limit
  br i1 %done, label %exit, label %loop
exit:
  call void @llvm.amdgcn.end.cf.i64(i64 %count)
  ret void
}
