; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Floating-point arithmetic and comparisons. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @negation_joins_sum(
; CHECK-NEXT:    [[V1:%.+]] = fsub float %b, %a
; CHECK-NEXT:    ret float [[V1]]
define float @negation_joins_sum(float %a, float %b) {
  %n = fneg float %a
  %r = fadd float %b, %n
  ret float %r
}

; CHECK-LABEL: @exact_reciprocal(
; CHECK-NEXT:    [[V1:%.+]] = fmul float %a, 2.500000e-01
; CHECK-NEXT:    ret float [[V1]]
define float @exact_reciprocal(float %a) {
  %r = fdiv float %a, 4.0
  ret float %r
}

; CHECK-LABEL: @keeps_inexact_reciprocal(
; CHECK-NEXT:    [[V1:%.+]] = fdiv float %a, 3.000000e+00
; CHECK-NEXT:    ret float [[V1]]
define float @keeps_inexact_reciprocal(float %a) {
  %r = fdiv float %a, 3.0
  ret float %r
}

; CHECK-LABEL: @like_terms(
; CHECK-NEXT:    [[V1:%.+]] = fmul reassoc nsz float %a, 4.000000e+00
; CHECK-NEXT:    ret float [[V1]]
define float @like_terms(float %a) {
  %t = fmul reassoc nsz float %a, 3.0
  %r = fadd reassoc nsz float %t, %a
  ret float %r
}

; CHECK-LABEL: @keeps_terms_apart(
; CHECK-NEXT:    [[V1:%.+]] = fmul float %a, 3.000000e+00
; CHECK-NEXT:    [[V2:%.+]] = fadd float %a, [[V1]]
; CHECK-NEXT:    ret float [[V2]]
define float @keeps_terms_apart(float %a) {
  %t = fmul float %a, 3.0
  %r = fadd float %a, %t
  ret float %r
}

; CHECK-LABEL: @union_of_outcomes(
; CHECK-NEXT:    [[V1:%.+]] = fcmp ole float %a, %b
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @union_of_outcomes(float %a, float %b) {
  %l = fcmp olt float %a, %b
  %e = fcmp oeq float %a, %b
  %r = or i1 %l, %e
  ret i1 %r
}

; CHECK-LABEL: @class_is_compare(
; CHECK-NEXT:    [[V1:%.+]] = fcmp uno float %a, 0.000000e+00
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @class_is_compare(float %a) {
  %r = call i1 @llvm.is.fpclass.f32(float %a, i32 3)
  ret i1 %r
}

; CHECK-LABEL: @converted_integer(
; CHECK-NEXT:    [[V1:%.+]] = icmp slt i8 %a, 3
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @converted_integer(i8 %a) {
  %f = sitofp i8 %a to float
  %r = fcmp olt float %f, 2.5
  ret i1 %r
}

; CHECK-LABEL: @keeps_rounded_integer(
; CHECK-NEXT:    [[V1:%.+]] = sitofp i32 %a to float
; CHECK-NEXT:    [[V2:%.+]] = fcmp oeq float [[V1]], 0x4170000000000000
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @keeps_rounded_integer(i32 %a) {
  %f = sitofp i32 %a to float
  %r = fcmp oeq float %f, 16777216.0
  ret i1 %r
}
