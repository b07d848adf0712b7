; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Sums, differences, products and quotients. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @constant_goes_right(
; CHECK-NEXT:    [[V1:%.+]] = add nsw i8 %a, 5
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @constant_goes_right(i8 %a) {
  %r = add nsw i8 5, %a
  ret i8 %r
}

; CHECK-LABEL: @constants_merge(
; CHECK-NEXT:    [[V1:%.+]] = add nsw i8 %a, 50
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @constants_merge(i8 %a) {
  %t = add nsw i8 %a, 20
  %r = add nsw i8 %t, 30
  ret i8 %r
}

; CHECK-LABEL: @merged_constants_lose_nsw(
; CHECK-NEXT:    [[V1:%.+]] = add i8 %a, -56
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @merged_constants_lose_nsw(i8 %a) {
  %t = add nsw i8 %a, 100
  %r = add nsw i8 %t, 100
  ret i8 %r
}

; CHECK-LABEL: @difference_from_constant(
; CHECK-NEXT:    [[V1:%.+]] = add nsw i8 %a, -9
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @difference_from_constant(i8 %a) {
  %r = sub nsw i8 %a, 9
  ret i8 %r
}

; CHECK-LABEL: @negation_is_absorbed(
; CHECK-NEXT:    [[V1:%.+]] = sub i8 %c, %b
; CHECK-NEXT:    [[V2:%.+]] = add i8 [[V1]], %a
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @negation_is_absorbed(i8 %a, i8 %b, i8 %c) {
  %d = sub i8 %b, %c
  %r = sub i8 %a, %d
  ret i8 %r
}

; CHECK-LABEL: @common_factor(
; CHECK-NEXT:    [[V1:%.+]] = add i8 %b, %c
; CHECK-NEXT:    [[V2:%.+]] = mul i8 %a, [[V1]]
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @common_factor(i8 %a, i8 %b, i8 %c) {
  %p = mul i8 %a, %b
  %q = mul i8 %a, %c
  %r = add i8 %p, %q
  ret i8 %r
}

; CHECK-LABEL: @disjoint_sum(
; CHECK-NEXT:    [[V1:%.+]] = shl i8 %a, 4
; CHECK-NEXT:    [[V2:%.+]] = or disjoint i8 [[V1]], 3
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @disjoint_sum(i8 %a) {
  %h = shl i8 %a, 4
  %r = add i8 %h, 3
  ret i8 %r
}

; CHECK-LABEL: @product_is_shift(
; CHECK-NEXT:    [[V1:%.+]] = shl nuw i8 %a, 4
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @product_is_shift(i8 %a) {
  %r = mul nuw i8 %a, 16
  ret i8 %r
}

; CHECK-LABEL: @product_by_least_loses_nsw(
; CHECK-NEXT:    [[V1:%.+]] = shl i8 %a, 7
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @product_by_least_loses_nsw(i8 %a) {
  %r = mul nsw i8 %a, -128
  ret i8 %r
}

; CHECK-LABEL: @quotient_is_shift(
; CHECK-NEXT:    [[V1:%.+]] = lshr i8 %a, 3
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @quotient_is_shift(i8 %a) {
  %r = udiv i8 %a, 8
  ret i8 %r
}

; CHECK-LABEL: @keeps_signed_quotient(
; CHECK-NEXT:    [[V1:%.+]] = sdiv i8 %a, 8
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @keeps_signed_quotient(i8 %a) {
  %r = sdiv i8 %a, 8
  ret i8 %r
}

; CHECK-LABEL: @exact_signed_quotient(
; CHECK-NEXT:    [[V1:%.+]] = ashr exact i8 %a, 3
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @exact_signed_quotient(i8 %a) {
  %r = sdiv exact i8 %a, 8
  ret i8 %r
}

; CHECK-LABEL: @remainder_is_mask(
; CHECK-NEXT:    [[V1:%.+]] = and i8 %a, 31
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @remainder_is_mask(i8 %a) {
  %r = urem i8 %a, 32
  ret i8 %r
}

; CHECK-LABEL: @keeps_wrapping_product(
; CHECK-NEXT:    [[V1:%.+]] = mul i8 %a, 6
; CHECK-NEXT:    [[V2:%.+]] = udiv i8 [[V1]], 3
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @keeps_wrapping_product(i8 %a) {
  %p = mul i8 %a, 6
  %r = udiv i8 %p, 3
  ret i8 %r
}

; CHECK-LABEL: @narrow_quotient(
; CHECK-NEXT:    [[V1:%.+]] = udiv i8 %a, %b
; CHECK-NEXT:    [[V2:%.+]] = zext i8 [[V1]] to i32
; CHECK-NEXT:    ret i32 [[V2]]
define i32 @narrow_quotient(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %r = udiv i32 %x, %y
  ret i32 %r
}
