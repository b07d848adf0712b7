; A back end turns frem and math intrinsics into library calls, so the library's own definition must not get the one
; that leads back to it.
; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define float @floorf(
; CHECK: call double @llvm.floor.f64(
define float @floorf(float %x) {
  %wide = fpext float %x to double
  %r = call double @floor(double %wide)
  %narrow = fptrunc double %r to float
  ret float %narrow
}

; CHECK-LABEL: define float @round_down(
; CHECK: call float @llvm.floor.f32(
define float @round_down(float %x) {
  %wide = fpext float %x to double
  %r = call double @floor(double %wide)
  %narrow = fptrunc double %r to float
  ret float %narrow
}

; CHECK-LABEL: define float @fmodf(
; CHECK: frem double
define float @fmodf(float %x, float %y) {
  %wide.x = fpext float %x to double
  %wide.y = fpext float %y to double
  %r = frem double %wide.x, %wide.y
  %narrow = fptrunc double %r to float
  ret float %narrow
}

; CHECK-LABEL: define double @fmax(
; CHECK: select
define double @fmax(double %x, double %y) {
  %greater = fcmp nnan nsz ogt double %x, %y
  %r = select nnan nsz i1 %greater, double %x, double %y
  ret double %r
}

; Here long double is double.
; CHECK-LABEL: define double @fmin(
; CHECK: call double @fminl(
define double @fmin(double %x, double %y) {
  %r = call double @fminl(double %x, double %y)
  ret double %r
}

; CHECK-LABEL: define double @fmod(
; CHECK: call double @fmodl(
define double @fmod(double %x, double %y) {
  %r = call double @fmodl(double %x, double %y) memory(none)
  ret double %r
}

declare double @floor(double)
declare double @fminl(double, double)
declare double @fmodl(double, double)
