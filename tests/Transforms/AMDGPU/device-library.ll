; The interpreter does not know the device library, so it cannot check these results.
; RUN: opt -passes=amdgpu-simplifylib -amdgpu-prelink -S %s | FileCheck %s --check-prefixes=CHECK,PRELINK
; RUN: opt -passes=amdgpu-simplifylib -S %s | FileCheck %s --check-prefixes=CHECK,LINKED
; RUN: opt -passes=amdgpu-usenative -amdgpu-prelink -amdgpu-use-native=sin -S %s | FileCheck %s --check-prefix=NATIVE
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @intrinsics(
; CHECK:       call <2 x float> @llvm.minnum.v2f32(<2 x float> %v, <2 x float> %.splat)
; CHECK-NEXT:  call float @_Z3expf(float %x)
; CHECK-NEXT:  call afn float @llvm.exp.f32(float %x)
; CHECK-NEXT:  call afn float @_Z3expf(float %x) #
define void @intrinsics(<2 x float> %v, float %x) {
  %least = call <2 x float> @_Z4fminDv2_ff(<2 x float> %v, float %x)
  %exact = call float @_Z3expf(float %x)
  %rough = call afn float @_Z3expf(float %x)
  %own = call afn float @_Z3expf(float %x) nobuiltin
  ret void
}

; pow(-0, 0.5) is +0, and sqrt(-0) is -0.
; CHECK-LABEL:  @powers(
; CHECK-NEXT:   %__pow2 = fmul float %x, %x
; CHECK-NEXT:   call float @_Z3powff(float %x, float 5.0
; PRELINK-NEXT: call afn float @_Z4sqrtf(float %x)
; LINKED-NEXT:  call afn float @_Z3powff(float %x, float 5.0
; PRELINK-NEXT: call float @_Z4pownfi(float %x, i32 7)
; LINKED-NEXT:  call float @_Z3powff(float %x, float 7.0
; CHECK-NEXT:   [[SQUARE:%.*]] = fmul fast float %x, %x
; CHECK-NEXT:   fmul fast float %x, [[SQUARE]]
; CHECK-NEXT:   call fast float @_Z3powff(float %x, float %y)
define void @powers(float %x, float %y) {
  %square = call float @_Z3powff(float %x, float 2.0)
  %root = call float @_Z3powff(float %x, float 0.5)
  %rough.root = call afn float @_Z3powff(float %x, float 0.5)
  %seventh = call float @_Z3powff(float %x, float 7.0)
  %cube = call fast float @_Z3powff(float %x, float 3.0)
  %any = call fast float @_Z3powff(float %x, float %y)
  ret void
}

; CHECK-LABEL: @constants(
; CHECK-NEXT:  %inexact = call float @_Z3cosf(float 2.0
; CHECK-NEXT:  fadd float 1.000000e+00, %inexact
define float @constants() {
  %one = call float @_Z3cosf(float 0.0)
  %inexact = call float @_Z3cosf(float 2.0)
  %r = fadd float %one, %inexact
  ret float %r
}

; CHECK-LABEL:  @both(
; PRELINK:      [[SIN:%.*]] = call float @_Z6sincosfPU3AS5f(float %x, ptr addrspace(5) %__sincos_)
; PRELINK-NEXT: [[COS:%.*]] = load float, ptr addrspace(5) %__sincos_
; PRELINK-NEXT: fsub float [[SIN]], [[COS]]
; LINKED-NEXT:  call float @_Z3sinf
; NATIVE-LABEL: @both(
; NATIVE-NEXT:  call float @_Z10native_sinf(float %x)
; NATIVE-NEXT:  call float @_Z3cosf(float %x)
define float @both(float %x) {
  %sin = call float @_Z3sinf(float %x)
  %cos = call float @_Z3cosf(float %x)
  %r = fsub float %sin, %cos
  ret float %r
}

declare <2 x float> @_Z4fminDv2_ff(<2 x float>, float)
declare float @_Z3expf(float)
declare float @_Z3powff(float, float)
declare float @_Z3sinf(float)
declare float @_Z3cosf(float)
