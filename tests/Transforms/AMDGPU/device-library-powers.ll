; RUN: opt -passes=amdgpu-simplifylib -amdgpu-prelink -S %s | FileCheck %s
; RUN: opt -passes=amdgpu-usenative -amdgpu-prelink -amdgpu-use-native=all -S %s | FileCheck %s --check-prefix=NATIVE
target triple = "amdgcn-amd-amdhsa"

declare float @_Z3powff(float, float)
declare double @_Z3powdd(double, double)
declare float @_Z4powrff(float, float)
declare float @_Z4pownfi(float, i32)
declare float @_Z5rootnfi(float, i32)
declare float @_Z3expf(float)
declare float @_Z4fabsf(float)
declare float @_Z4fmaxff(float, float)
declare half @_Z3madDhDhDh(half, half, half)
declare float @_Z5ldexpfi(float, i32)
declare <2 x float> @_Z5exp10Dv2_f(<2 x float>)
declare float @_Z6sincosfPU3AS5f(float, ptr addrspace(5))

; CHECK-LABEL: @exact_exponents(
; CHECK-NEXT:    [[INVERSE:%.*]] = fdiv float 1.000000e+00, %x
; CHECK-NEXT:    fadd float [[INVERSE]], 1.000000e+00
define float @exact_exponents(float %x) {
  %same = call float @_Z3powff(float %x, float 1.0)
  %inverse = call float @_Z4pownfi(float %same, i32 -1)
  %one = call float @_Z3powff(float %x, float 0.0)
  %r = fadd float %inverse, %one
  ret float %r
}

; CHECK-LABEL: @inverse_root(
; CHECK-NEXT:    call afn float @_Z5rsqrtf(float %x)
define float @inverse_root(float %x) {
  %r = call afn float @_Z3powff(float %x, float -0.5)
  ret float %r
}

; CHECK-LABEL: @base_not_negative(
; CHECK:         call afn float @_Z4powrff(float %base, float %y)
define float @base_not_negative(float %x, float %y) {
  %base = call float @llvm.fabs.f32(float %x)
  %r = call afn float @_Z3powff(float %base, float %y)
  ret float %r
}

; Every i32 is exact in a double, but not in a float.
; CHECK-LABEL: @whole_exponent(
; CHECK:         call double @_Z4powndi(double %x,
; CHECK:         call float @_Z3powff(float %z, float %rounded)
define float @whole_exponent(double %x, float %z, i32 %n, ptr %out) {
  %exact = sitofp i32 %n to double
  %wide = call double @_Z3powdd(double %x, double %exact)
  store double %wide, ptr %out
  %rounded = sitofp i32 %n to float
  %r = call float @_Z3powff(float %z, float %rounded)
  ret float %r
}

; CHECK-LABEL: @negative_cube(
; CHECK-NEXT:    [[SQUARE:%.*]] = fmul {{.*}} %x, %x
; CHECK-NEXT:    [[CUBE:%.*]] = fmul {{.*}} %x, [[SQUARE]]
; CHECK-NEXT:    fdiv {{.*}} 1.000000e+00, [[CUBE]]
define float @negative_cube(float %x) {
  %r = call afn nnan ninf float @_Z4pownfi(float %x, i32 -3)
  ret float %r
}

; The result takes the sign of the base if the exponent is odd.
; CHECK-LABEL: @any_whole_exponent(
; CHECK:         call {{.*}} @llvm.fabs.f32(float %x)
; CHECK:         call {{.*}} @llvm.log2.f32(
; CHECK:         call {{.*}} @llvm.exp2.f32(
; CHECK:         [[ODD:%.*]] = shl i32 {{.*}}, 31
; CHECK:         and i32 {{.*}}, [[ODD]]
define float @any_whole_exponent(float %x, float %y) {
  %whole = call float @llvm.floor.f32(float %y)
  %r = call afn nnan ninf float @_Z3powff(float %x, float %whole)
  ret float %r
}

; CHECK-LABEL: @constant_base(
; CHECK-NEXT:    [[SCALED:%.*]] = fmul {{.*}} %y, 3.000000e+00
; CHECK-NEXT:    call {{.*}} @_Z4exp2d(double [[SCALED]])
define double @constant_base(double %y) {
  %r = call afn nnan ninf double @_Z3powdd(double 8.0, double %y)
  ret double %r
}

; The last root would be +0 where the square root is -0.
; CHECK-LABEL: @roots(
; CHECK-NEXT:    [[INVERSE:%.*]] = fdiv float 1.000000e+00, %x
; CHECK-NEXT:    [[CUBE:%.*]] = call float @_Z4cbrtf(float [[INVERSE]])
; CHECK-NEXT:    [[SQUARE:%.*]] = call nsz float @llvm.sqrt.f32(float [[CUBE]])
; CHECK-NEXT:    [[BOTH:%.*]] = fdiv nsz float 1.000000e+00, [[SQUARE]]
; CHECK-NEXT:    call float @_Z5rootnfi(float [[BOTH]], i32 2)
define float @roots(float %x) {
  %a = call float @_Z5rootnfi(float %x, i32 1)
  %b = call float @_Z5rootnfi(float %a, i32 -1)
  %c = call float @_Z5rootnfi(float %b, i32 3)
  %d = call nsz float @_Z5rootnfi(float %c, i32 -2)
  %e = call float @_Z5rootnfi(float %d, i32 2)
  ret float %e
}

; CHECK-LABEL: @constant_vector(
; CHECK-NEXT:    ret <2 x float> <float 1.000000e+01, float 1.000000e+02>
define <2 x float> @constant_vector() {
  %r = call afn <2 x float> @_Z5exp10Dv2_f(<2 x float> <float 1.0, float 2.0>)
  ret <2 x float> %r
}

; CHECK-LABEL: @intrinsics(
; CHECK-NEXT:    call nnan float @llvm.exp.f32(
; CHECK-NEXT:    call float @llvm.maxnum.f32(
; CHECK-NEXT:    call float @llvm.ldexp.f32.i32(
; CHECK-NEXT:    call half @llvm.fmuladd.f16(
define float @intrinsics(float %x, i32 %n, half %h) {
  %a = call nnan float @_Z3expf(float %x)
  %b = call float @_Z4fmaxff(float %a, float %x)
  %c = call float @_Z5ldexpfi(float %b, i32 %n)
  %d = call half @_Z3madDhDhDh(half %h, half %h, half %h)
  ret float %c
}

; Only what neither rounds nor raises an exception may change.
; CHECK-LABEL: @strict(
; CHECK-NEXT:    call float @llvm.fabs.f32(
; CHECK-NEXT:    call float @_Z3powff(
define float @strict(float %x) strictfp {
  %a = call float @_Z4fabsf(float %x) strictfp
  %b = call float @_Z3powff(float %a, float 2.0) strictfp
  ret float %b
}

; NATIVE-LABEL: @both(
; NATIVE-NEXT:    [[SINE:%.*]] = call float @_Z10native_sinf(float %x)
; NATIVE-NEXT:    [[COSINE:%.*]] = call float @_Z10native_cosf(float %x)
; NATIVE-NEXT:    store float [[COSINE]], ptr addrspace(5) %cosine
; NATIVE-NEXT:    ret float [[SINE]]
define float @both(float %x, ptr addrspace(5) %cosine) {
  %sine = call float @_Z6sincosfPU3AS5f(float %x, ptr addrspace(5) %cosine)
  ret float %sine
}
