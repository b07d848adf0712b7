; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Conversions, and expressions that are computed in another type. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @extensions_merge(
; CHECK-NEXT:    [[V1:%.+]] = zext i8 %a to i32
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @extensions_merge(i8 %a) {
  %x = zext i8 %a to i16
  %r = sext i16 %x to i32
  ret i32 %r
}

; CHECK-LABEL: @keeps_sext_then_zext(
; CHECK-NEXT:    [[V1:%.+]] = sext i8 %a to i32
; CHECK-NEXT:    [[V2:%.+]] = and i32 [[V1]], 65535
; CHECK-NEXT:    ret i32 [[V2]]
define i32 @keeps_sext_then_zext(i8 %a) {
  %x = sext i8 %a to i16
  %r = zext i16 %x to i32
  ret i32 %r
}

; CHECK-LABEL: @promoted_arithmetic(
; CHECK-NEXT:    [[V1:%.+]] = mul i8 %a, %b
; CHECK-NEXT:    [[V2:%.+]] = add i8 [[V1]], 7
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @promoted_arithmetic(i8 %a, i8 %b) {
  %x = sext i8 %a to i32
  %y = sext i8 %b to i32
  %s = mul nsw i32 %x, %y
  %t = add nsw i32 %s, 7
  %r = trunc i32 %t to i8
  ret i8 %r
}

; CHECK-LABEL: @round_trip_is_mask(
; CHECK-NEXT:    [[V1:%.+]] = and i32 %a, 255
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @round_trip_is_mask(i32 %a) {
  %t = trunc i32 %a to i8
  %r = zext i8 %t to i32
  ret i32 %r
}

; CHECK-LABEL: @non_negative_extension(
; CHECK-NEXT:    [[V1:%.+]] = lshr i32 %a, 1
; CHECK-NEXT:    [[V2:%.+]] = zext nneg i32 [[V1]] to i64
; CHECK-NEXT:    ret i64 [[V2]]
define i64 @non_negative_extension(i32 %a) {
  %m = lshr i32 %a, 1
  %r = sext i32 %m to i64
  ret i64 %r
}

; CHECK-LABEL: @double_rounding_is_harmless(
; CHECK-NEXT:    [[V1:%.+]] = fadd float %a, %b
; CHECK-NEXT:    ret float [[V1]]
define float @double_rounding_is_harmless(float %a, float %b) {
  %x = fpext float %a to double
  %y = fpext float %b to double
  %s = fadd double %x, %y
  %r = fptrunc double %s to float
  ret float %r
}

; CHECK-LABEL: @keeps_inexact_constant(
; CHECK-NEXT:    [[V1:%.+]] = fpext float %a to double
; CHECK-NEXT:    [[V2:%.+]] = fmul double [[V1]], 1.000000e-01
; CHECK-NEXT:    [[V3:%.+]] = fptrunc double [[V2]] to float
; CHECK-NEXT:    ret float [[V3]]
define float @keeps_inexact_constant(float %a) {
  %x = fpext float %a to double
  %s = fmul double %x, 1.000000e-01
  %r = fptrunc double %s to float
  ret float %r
}

; CHECK-LABEL: @exact_conversion(
; CHECK-NEXT:    [[V1:%.+]] = sext i16 %a to i32
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @exact_conversion(i16 %a) {
  %f = sitofp i16 %a to float
  %r = fptosi float %f to i32
  ret i32 %r
}

; CHECK-LABEL: @keeps_rounding_conversion(
; CHECK-NEXT:    [[V1:%.+]] = sitofp i32 %a to float
; CHECK-NEXT:    [[V2:%.+]] = fptosi float [[V1]] to i32
; CHECK-NEXT:    ret i32 [[V2]]
define i32 @keeps_rounding_conversion(i32 %a) {
  %f = sitofp i32 %a to float
  %r = fptosi float %f to i32
  ret i32 %r
}
