; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Selects. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @minimum(
; CHECK-NEXT:    [[V1:%.+]] = call i8 @llvm.umin.i8(i8 %a, i8 %b)
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @minimum(i8 %a, i8 %b) {
  %c = icmp ult i8 %a, %b
  %r = select i1 %c, i8 %a, i8 %b
  ret i8 %r
}

; CHECK-LABEL: @maximum_with_neighbour(
; CHECK-NEXT:    [[V1:%.+]] = call i8 @llvm.smax.i8(i8 %a, i8 5)
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @maximum_with_neighbour(i8 %a) {
  %c = icmp sgt i8 %a, 4
  %r = select i1 %c, i8 %a, i8 5
  ret i8 %r
}

; CHECK-LABEL: @keeps_distant_constant(
; CHECK-NEXT:    [[V1:%.+]] = icmp sgt i8 %a, 4
; CHECK-NEXT:    [[V2:%.+]] = select i1 [[V1]], i8 %a, i8 7
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @keeps_distant_constant(i8 %a) {
  %c = icmp sgt i8 %a, 4
  %r = select i1 %c, i8 %a, i8 7
  ret i8 %r
}

; CHECK-LABEL: @magnitude(
; CHECK-NEXT:    [[V1:%.+]] = call i8 @llvm.abs.i8(i8 %a, i1 true)
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @magnitude(i8 %a) {
  %c = icmp slt i8 %a, 0
  %n = sub nsw i8 0, %a
  %r = select i1 %c, i8 %n, i8 %a
  ret i8 %r
}

; CHECK-LABEL: @saturating_difference(
; CHECK-NEXT:    [[V1:%.+]] = call i8 @llvm.usub.sat.i8(i8 %a, i8 %b)
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @saturating_difference(i8 %a, i8 %b) {
  %c = icmp ugt i8 %a, %b
  %d = sub i8 %a, %b
  %r = select i1 %c, i8 %d, i8 0
  ret i8 %r
}

; CHECK-LABEL: @shared_operation(
; CHECK-NEXT:    [[V1:%.+]] = select i1 %c, i8 %a, i8 %b
; CHECK-NEXT:    [[V2:%.+]] = add i8 [[V1]], %k
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @shared_operation(i1 %c, i8 %a, i8 %b, i8 %k) {
  %x = add nsw i8 %a, %k
  %y = add i8 %b, %k
  %r = select i1 %c, i8 %x, i8 %y
  ret i8 %r
}

; CHECK-LABEL: @constant_into_arms(
; CHECK-NEXT:    [[V1:%.+]] = select i1 %c, i8 15, i8 45
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @constant_into_arms(i1 %c) {
  %s = select i1 %c, i8 3, i8 9
  %r = mul i8 %s, 5
  ret i8 %r
}

; CHECK-LABEL: @keeps_division_under_select(
; CHECK-NEXT:    [[V1:%.+]] = select i1 %c, i8 %a, i8 9
; CHECK-NEXT:    [[V2:%.+]] = udiv i8 100, [[V1]]
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @keeps_division_under_select(i1 %c, i8 %a) {
  %s = select i1 %c, i8 %a, i8 9
  %r = udiv i8 100, %s
  ret i8 %r
}

; CHECK-LABEL: @guard_of_product_freezes(
; CHECK-NEXT:    [[V1:%.+]] = freeze i8 %b
; CHECK-NEXT:    [[V2:%.+]] = mul i8 %a, [[V1]]
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @guard_of_product_freezes(i8 %a, i8 %b) {
  %c = icmp eq i8 %a, 0
  %p = mul i8 %a, %b
  %r = select i1 %c, i8 0, i8 %p
  ret i8 %r
}

; CHECK-LABEL: @becomes_and(
; CHECK-NEXT:    [[V1:%.+]] = and i1 %a, %b
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @becomes_and(i1 %a, i1 noundef %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}

; CHECK-LABEL: @keeps_logical_and(
; CHECK-NEXT:    [[V1:%.+]] = select i1 %a, i1 %b, i1 false
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @keeps_logical_and(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}
