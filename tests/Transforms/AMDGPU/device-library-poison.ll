; RUN: opt -passes=amdgpu-simplifylib -amdgpu-prelink -verify-each -S %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

declare float @_Z3powff(float, float)
declare float @_Z4powrff(float, float)
declare float @_Z3sinf(float noundef)
declare float @_Z3cosf(float noundef)
declare float @_Z6sincosfPU3AS5f(float noundef, ptr addrspace(5) noundef)

; powr(0, 2.5) is 0, by way of an infinite logarithm.
; CHECK-LABEL: @base_may_be_zero(
; CHECK-NEXT:    call afn float @llvm.log2.f32(float %x)
; CHECK-NEXT:    fmul afn float
; CHECK-NEXT:    call afn float @llvm.exp2.f32(
define float @base_may_be_zero(float %x) {
  %r = call afn nnan ninf float @_Z4powrff(float %x, float 2.5)
  ret float %r
}

; Where %wanted is false, %x may be poison.
; CHECK-LABEL: @speculated_sincos(
; CHECK:         [[FROZEN:%.*]] = freeze float %x
; CHECK-NEXT:    call float @_Z6sincosfPU3AS5f(float [[FROZEN]],
define float @speculated_sincos(float %x, i1 %wanted) {
entry:
  br i1 %wanted, label %compute, label %skip
compute:
  %sin = call float @_Z3sinf(float %x)
  %cos = call float @_Z3cosf(float %x)
  %r = fadd float %sin, %cos
  ret float %r
skip:
  ret float 0.0
}

; CHECK-LABEL: @defined_angle(
; CHECK:         call float @_Z6sincosfPU3AS5f(float %x,
define float @defined_angle(float noundef %x) {
  %sin = call float @_Z3sinf(float %x)
  %cos = call float @_Z3cosf(float %x)
  %r = fadd float %sin, %cos
  ret float %r
}

; pow(0.5, 1e10) is 0, although no i32 holds the exponent.
; CHECK-LABEL: @huge_exponent(
; CHECK:         call i32 @llvm.fptosi.sat.i32.f32(float %whole)
define float @huge_exponent(float %x, float %y) {
  %whole = call float @llvm.floor.f32(float %y)
  %r = call afn nnan ninf float @_Z3powff(float %x, float %whole)
  ret float %r
}

; CHECK-LABEL: @small_exponent(
; CHECK-NEXT:    %whole = sitofp
; CHECK-NEXT:    fptosi float %whole to i32
define float @small_exponent(float %x, i8 %n) {
  %whole = sitofp i8 %n to float
  %r = call afn nnan ninf float @_Z3powff(float %x, float %whole)
  ret float %r
}

; pow(1e30, -2) is 0, by way of an infinite square.
; CHECK-LABEL: @product_may_overflow(
; CHECK:         fmul nnan afn float %x, %x
; CHECK-NEXT:    fdiv nnan afn float
define float @product_may_overflow(float %x) {
  %r = call afn nnan ninf float @_Z3powff(float %x, float -2.0)
  ret float %r
}

; CHECK-LABEL: @product_is_the_power(
; CHECK:         fmul nnan ninf afn float %x, %x
define float @product_is_the_power(float %x) {
  %r = call afn nnan ninf float @_Z3powff(float %x, float 3.0)
  ret float %r
}

; pow(0, 0) is 1, and powr(0, 0) is a NaN.
; CHECK-LABEL: @exponent_may_be_zero(
; CHECK-NEXT:    call afn float @_Z4powrff(
define float @exponent_may_be_zero(float nofpclass(ninf nnorm nsub) %x, float %y) {
  %r = call afn nnan float @_Z3powff(float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @exponent_is_ordinary(
; CHECK-NEXT:    call nnan afn float @_Z4powrff(
define float @exponent_is_ordinary(float nofpclass(ninf nnorm nsub) %x) {
  %r = call afn nnan float @_Z3powff(float %x, float 2.5)
  ret float %r
}

; pow(-inf, 0.5) is infinite, and sqrt(-inf) is a NaN.
; CHECK-LABEL: @root_of_minus_infinity(
; CHECK-NEXT:    call afn float @_Z4sqrtf(
define float @root_of_minus_infinity(float %x) {
  %r = call afn nnan float @_Z3powff(float %x, float 0.5)
  ret float %r
}
