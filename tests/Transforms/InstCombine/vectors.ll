; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Lanes and shuffles. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @lane_of_sum(
; CHECK-NEXT:    [[V1:%.+]] = extractelement <4 x i8> %v, i64 2
; CHECK-NEXT:    [[V2:%.+]] = add i8 [[V1]], 3
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @lane_of_sum(<4 x i8> %v) {
  %s = add <4 x i8> %v, <i8 1, i8 2, i8 3, i8 4>
  %r = extractelement <4 x i8> %s, i32 2
  ret i8 %r
}

; CHECK-LABEL: @insertions_are_a_shuffle(
; CHECK-NEXT:    [[V1:%.+]] = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 2>
; CHECK-NEXT:    ret <2 x i8> [[V1]]
define <2 x i8> @insertions_are_a_shuffle(<2 x i8> %v, <2 x i8> %w) {
  %e = extractelement <2 x i8> %w, i64 0
  %r = insertelement <2 x i8> %v, i8 %e, i64 1
  ret <2 x i8> %r
}

; CHECK-LABEL: @operation_before_shuffle(
; CHECK-NEXT:    [[V1:%.+]] = mul <2 x i8> %v, %w
; CHECK-NEXT:    [[V2:%.+]] = shufflevector <2 x i8> [[V1]], <2 x i8> poison, <2 x i32> <i32 1, i32 0>
; CHECK-NEXT:    ret <2 x i8> [[V2]]
define <2 x i8> @operation_before_shuffle(<2 x i8> %v, <2 x i8> %w) {
  %x = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %y = shufflevector <2 x i8> %w, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %r = mul <2 x i8> %x, %y
  ret <2 x i8> %r
}

; CHECK-LABEL: @keeps_division_after_shuffle(
; CHECK-NEXT:    [[V1:%.+]] = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> zeroinitializer
; CHECK-NEXT:    [[V2:%.+]] = shufflevector <2 x i8> %w, <2 x i8> poison, <2 x i32> zeroinitializer
; CHECK-NEXT:    [[V3:%.+]] = udiv <2 x i8> [[V1]], [[V2]]
; CHECK-NEXT:    ret <2 x i8> [[V3]]
define <2 x i8> @keeps_division_after_shuffle(<2 x i8> %v, <2 x i8> %w) {
  %x = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> zeroinitializer
  %y = shufflevector <2 x i8> %w, <2 x i8> poison, <2 x i32> zeroinitializer
  %r = udiv <2 x i8> %x, %y
  ret <2 x i8> %r
}

; CHECK-LABEL: @constant_select(
; CHECK-NEXT:    [[V1:%.+]] = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>
; CHECK-NEXT:    ret <2 x i8> [[V1]]
define <2 x i8> @constant_select(<2 x i8> %v, <2 x i8> %w) {
  %r = select <2 x i1> <i1 true, i1 false>, <2 x i8> %v, <2 x i8> %w
  ret <2 x i8> %r
}

; CHECK-LABEL: @any_lane(
; CHECK-NEXT:    [[V1:%.+]] = bitcast <8 x i1> %v to i8
; CHECK-NEXT:    [[V2:%.+]] = icmp ne i8 [[V1]], 0
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @any_lane(<8 x i1> %v) {
  %r = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %v)
  ret i1 %r
}
