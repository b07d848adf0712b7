; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Comparisons, alone and in pairs. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @strict_bound(
; CHECK-NEXT:    [[V1:%.+]] = icmp slt i8 %a, 10
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @strict_bound(i8 %a) {
  %r = icmp sle i8 %a, 9
  ret i1 %r
}

; CHECK-LABEL: @offset_moves(
; CHECK-NEXT:    [[V1:%.+]] = icmp slt i8 %a, 6
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @offset_moves(i8 %a) {
  %s = add nsw i8 %a, 4
  %r = icmp slt i8 %s, 10
  ret i1 %r
}

; CHECK-LABEL: @keeps_wrapping_offset(
; CHECK-NEXT:    [[V1:%.+]] = add i8 %a, 1
; CHECK-NEXT:    [[V2:%.+]] = icmp sgt i8 [[V1]], %b
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @keeps_wrapping_offset(i8 %a, i8 %b) {
  %s = add i8 %a, 1
  %r = icmp sgt i8 %s, %b
  ret i1 %r
}

; CHECK-LABEL: @same_sign(
; CHECK-NEXT:    [[V1:%.+]] = lshr i8 %a, 1
; CHECK-NEXT:    [[V2:%.+]] = and i8 %b, 63
; CHECK-NEXT:    [[V3:%.+]] = icmp samesign ult i8 [[V1]], [[V2]]
; CHECK-NEXT:    ret i1 [[V3]]
define i1 @same_sign(i8 %a, i8 %b) {
  %x = lshr i8 %a, 1
  %y = and i8 %b, 63
  %r = icmp slt i8 %x, %y
  ret i1 %r
}

; CHECK-LABEL: @quotient_range(
; CHECK-NEXT:    [[V1:%.+]] = add i8 %a, 39
; CHECK-NEXT:    [[V2:%.+]] = icmp ult i8 [[V1]], 10
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @quotient_range(i8 %a) {
  %q = sdiv i8 %a, 10
  %r = icmp eq i8 %q, -3
  ret i1 %r
}

; CHECK-LABEL: @shifted_bound(
; CHECK-NEXT:    [[V1:%.+]] = icmp ugt i8 %a, 23
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @shifted_bound(i8 %a) {
  %s = lshr i8 %a, 2
  %r = icmp ugt i8 %s, 5
  ret i1 %r
}

; CHECK-LABEL: @extension_drops(
; CHECK-NEXT:    [[V1:%.+]] = icmp ult i8 %a, 77
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @extension_drops(i8 %a) {
  %x = zext i8 %a to i32
  %r = icmp slt i32 %x, 77
  ret i1 %r
}

; CHECK-LABEL: @two_bounds(
; CHECK-NEXT:    [[V1:%.+]] = add i8 %a, -48
; CHECK-NEXT:    [[V2:%.+]] = icmp ult i8 [[V1]], 10
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @two_bounds(i8 %a) {
  %l = icmp sgt i8 %a, 47
  %h = icmp slt i8 %a, 58
  %r = select i1 %l, i1 %h, i1 false
  ret i1 %r
}

; CHECK-LABEL: @two_bits(
; CHECK-NEXT:    [[V1:%.+]] = and i8 %a, 18
; CHECK-NEXT:    [[V2:%.+]] = icmp eq i8 [[V1]], 2
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @two_bits(i8 %a) {
  %x = and i8 %a, 2
  %p = icmp ne i8 %x, 0
  %y = and i8 %a, 16
  %q = icmp eq i8 %y, 0
  %r = and i1 %p, %q
  ret i1 %r
}

; CHECK-LABEL: @both_zero(
; CHECK-NEXT:    [[V1:%.+]] = or i8 %a, %b
; CHECK-NEXT:    [[V2:%.+]] = icmp eq i8 [[V1]], 0
; CHECK-NEXT:    ret i1 [[V2]]
define i1 @both_zero(i8 %a, i8 %b) {
  %p = icmp eq i8 %a, 0
  %q = icmp eq i8 %b, 0
  %r = and i1 %p, %q
  ret i1 %r
}

; CHECK-LABEL: @keeps_guard_against_poison(
; CHECK-NEXT:    [[V1:%.+]] = icmp eq i8 %a, 0
; CHECK-NEXT:    [[V2:%.+]] = icmp eq i8 %b, 0
; CHECK-NEXT:    [[V3:%.+]] = select i1 [[V1]], i1 [[V2]], i1 false
; CHECK-NEXT:    ret i1 [[V3]]
define i1 @keeps_guard_against_poison(i8 %a, i8 %b) {
  %p = icmp eq i8 %a, 0
  %q = icmp eq i8 %b, 0
  %r = select i1 %p, i1 %q, i1 false
  ret i1 %r
}

; CHECK-LABEL: @offsets_of_one_base(
; CHECK-NEXT:    [[V1:%.+]] = icmp slt i64 %i, %j
; CHECK-NEXT:    ret i1 [[V1]]
define i1 @offsets_of_one_base(ptr %p, i64 %i, i64 %j) {
  %x = getelementptr inbounds i32, ptr %p, i64 %i
  %y = getelementptr inbounds i32, ptr %p, i64 %j
  %r = icmp ult ptr %x, %y
  ret i1 %r
}

; CHECK-LABEL: @keeps_wrapping_addresses(
; CHECK-NEXT:    [[V1:%.+]] = getelementptr i32, ptr %p, i64 %i
; CHECK-NEXT:    [[V2:%.+]] = getelementptr i32, ptr %p, i64 %j
; CHECK-NEXT:    [[V3:%.+]] = icmp ult ptr [[V1]], [[V2]]
; CHECK-NEXT:    ret i1 [[V3]]
define i1 @keeps_wrapping_addresses(ptr %p, i64 %i, i64 %j) {
  %x = getelementptr i32, ptr %p, i64 %i
  %y = getelementptr i32, ptr %p, i64 %j
  %r = icmp ult ptr %x, %y
  ret i1 %r
}
