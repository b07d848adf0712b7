; RUN: opt -passes=instsimplify -S < %s | FileCheck %s
; Signed zeros, NaNs and exceptions limit the identities of floating-point arithmetic.

; CHECK-LABEL: define float @add_negative_zero(float %x)
; CHECK-NEXT:    ret float %x
define float @add_negative_zero(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}

; CHECK-LABEL: define float @add_positive_zero(float %x)
; CHECK-NEXT:    %r = fadd float %x, 0.000000e+00
; CHECK-NEXT:    ret float %r
define float @add_positive_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

; CHECK-LABEL: define float @add_positive_zero_to_integer(i8 %n)
; CHECK-NEXT:    %x = sitofp i8 %n to float
; CHECK-NEXT:    ret float %x
define float @add_positive_zero_to_integer(i8 %n) {
  %x = sitofp i8 %n to float
  %r = fadd float %x, 0.0
  ret float %r
}

; CHECK-LABEL: define i1 @magnitude_below_zero(float %x)
; CHECK-NEXT:    ret i1 false
define i1 @magnitude_below_zero(float %x) {
  %m = call float @llvm.fabs.f32(float %x)
  %r = fcmp olt float %m, 0.0
  ret i1 %r
}

; CHECK-LABEL: define i1 @magnitude_may_be_nan(float %x)
; CHECK-NEXT:    %m = call float @llvm.fabs.f32(float %x)
; CHECK-NEXT:    %r = fcmp oge float %m, 0.000000e+00
; CHECK-NEXT:    ret i1 %r
define i1 @magnitude_may_be_nan(float %x) {
  %m = call float @llvm.fabs.f32(float %x)
  %r = fcmp oge float %m, 0.0
  ret i1 %r
}

; CHECK-LABEL: define i1 @denormal_is_not_zero(float nofpclass(zero) %x)
; CHECK-NEXT:    ret i1 false
define i1 @denormal_is_not_zero(float nofpclass(zero) %x) {
  %r = fcmp oeq float %x, 0.0
  ret i1 %r
}

; CHECK-LABEL: define i1 @flushed_denormal_is_zero(float nofpclass(zero) %x)
; CHECK-NEXT:    %r = fcmp oeq float %x, 0.000000e+00
; CHECK-NEXT:    ret i1 %r
define i1 @flushed_denormal_is_zero(float nofpclass(zero) %x) "denormal-fp-math"="preserve-sign" {
  %r = fcmp oeq float %x, 0.0
  ret i1 %r
}

; CHECK-LABEL: define float @ignored_exception(float %x)
; CHECK-NEXT:    ret float %x
define float @ignored_exception(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

; CHECK-LABEL: define float @kept_exception(float %x)
; CHECK-NEXT:    %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.strict") #1
; CHECK-NEXT:    ret float %r
define float @kept_exception(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret float %r
}
