target triple = "amdgcn-amd-amdhsa"

; The last operand is a denormal, which is taken to be zero.
; RUN: lithe run --entry=floats %s | FileCheck %s --check-prefix=FLOATS
; FLOATS: [0.25, 0.5, 3, 8, 5, 2, 6, 0.75, 0]
define [9 x float] @floats() {
  %v0 = call float @llvm.amdgcn.rcp.f32(float 4.0)
  %v1 = call float @llvm.amdgcn.rsq.f32(float 4.0)
  %v2 = call float @llvm.amdgcn.sqrt.f32(float 9.0)
  %v3 = call float @llvm.amdgcn.exp2.f32(float 3.0)
  %v4 = call float @llvm.amdgcn.log.f32(float 32.0)
  %v5 = call float @llvm.amdgcn.fmed3.f32(float 7.0, float 1.0, float 2.0)
  %v6 = call float @llvm.amdgcn.fmed3.f32(float 7.0, float 0x7FF8000000000000, float 6.0)
  %v7 = call float @llvm.amdgcn.frexp.mant.f32(float 12.0)
  %v8 = call float @llvm.amdgcn.sqrt.f32(float 0x36A0000000000000)
  %r0 = insertvalue [9 x float] poison, float %v0, 0
  %r1 = insertvalue [9 x float] %r0, float %v1, 1
  %r2 = insertvalue [9 x float] %r1, float %v2, 2
  %r3 = insertvalue [9 x float] %r2, float %v3, 3
  %r4 = insertvalue [9 x float] %r3, float %v4, 4
  %r5 = insertvalue [9 x float] %r4, float %v5, 5
  %r6 = insertvalue [9 x float] %r5, float %v6, 6
  %r7 = insertvalue [9 x float] %r6, float %v7, 7
  %r8 = insertvalue [9 x float] %r7, float %v8, 8
  ret [9 x float] %r8
}

; RUN: lithe run --entry=integers %s | FileCheck %s --check-prefix=INTEGERS
; INTEGERS: [4, 245, -11, 15, 0, -3, 2, 21, -2147483648, -1, 16777218, 110]
define [12 x i32] @integers() {
  %v0 = call i32 @llvm.amdgcn.frexp.exp.i32.f32(float 12.0)
  %v1 = call i32 @llvm.amdgcn.ubfe.i32(i32 u0xF50, i32 4, i32 8)
  %v2 = call i32 @llvm.amdgcn.sbfe.i32(i32 u0xF50, i32 4, i32 8)
  %v3 = call i32 @llvm.amdgcn.ubfe.i32(i32 -1, i32 28, i32 8)
  %v4 = call i32 @llvm.amdgcn.ubfe.i32(i32 -1, i32 4, i32 32)
  %v5 = call i32 @llvm.amdgcn.mul.i24.i32(i32 u0xFFFFFF, i32 3)
  %v6 = call i32 @llvm.amdgcn.mulhi.u24(i32 u0x800000, i32 u0x1000400)
  %v7 = call i32 @llvm.amdgcn.udot4(i32 u0x0102, i32 u0x0304, i32 10, i1 false)
  %v8 = call i32 @llvm.amdgcn.sdot4(i32 u0xFF, i32 5, i32 -2147483647, i1 true)
  %v9 = call i32 @llvm.amdgcn.udot8(i32 15, i32 15, i32 -2, i1 true)
  %v10 = call i32 @llvm.amdgcn.alignbyte(i32 1, i32 u0x200, i32 1)
  %v11 = call i32 @llvm.amdgcn.sad.u8(i32 u0x0109, i32 u0x0402, i32 100)
  %r0 = insertvalue [12 x i32] poison, i32 %v0, 0
  %r1 = insertvalue [12 x i32] %r0, i32 %v1, 1
  %r2 = insertvalue [12 x i32] %r1, i32 %v2, 2
  %r3 = insertvalue [12 x i32] %r2, i32 %v3, 3
  %r4 = insertvalue [12 x i32] %r3, i32 %v4, 4
  %r5 = insertvalue [12 x i32] %r4, i32 %v5, 5
  %r6 = insertvalue [12 x i32] %r5, i32 %v6, 6
  %r7 = insertvalue [12 x i32] %r6, i32 %v7, 7
  %r8 = insertvalue [12 x i32] %r7, i32 %v8, 8
  %r9 = insertvalue [12 x i32] %r8, i32 %v9, 9
  %r10 = insertvalue [12 x i32] %r9, i32 %v10, 10
  %r11 = insertvalue [12 x i32] %r10, i32 %v11, 11
  ret [12 x i32] %r11
}

; RUN: lithe run --entry=classes %s | FileCheck %s --check-prefix=CLASSES
; CLASSES: [true, false]
define [2 x i1] @classes() {
  %v0 = call i1 @llvm.amdgcn.class.f32(float -0.0, i32 32)
  %v1 = call i1 @llvm.amdgcn.class.f32(float -0.0, i32 64)
  %r0 = insertvalue [2 x i1] poison, i1 %v0, 0
  %r1 = insertvalue [2 x i1] %r0, i1 %v1, 1
  ret [2 x i1] %r1
}
