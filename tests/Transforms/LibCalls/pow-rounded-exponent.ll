; As a float, 16777217 is even: pow(-1, that) is 1, where powi(-1, 16777217) is -1.
; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

; CHECK-LABEL: @rounded(
; CHECK: call afn float @llvm.pow.f32(float %x, float %y)
define float @rounded(float %x, i32 %n) {
  %y = sitofp i32 %n to float
  %power = call afn float @llvm.pow.f32(float %x, float %y)
  ret float %power
}

; CHECK-LABEL: @exact(
; CHECK: call afn double @llvm.powi.f64.i32(double %x, i32 %n)
define double @exact(double %x, i32 %n) {
  %y = sitofp i32 %n to double
  %power = call afn double @llvm.pow.f64(double %x, double %y)
  ret double %power
}

; CHECK-LABEL: @positive_base(
; CHECK: call afn float @llvm.powi.f32.i32(float 7.000000e+00, i32 %n)
define float @positive_base(i32 %n) {
  %y = sitofp i32 %n to float
  %power = call afn float @llvm.pow.f32(float 7.0, float %y)
  ret float %power
}
