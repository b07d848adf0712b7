; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Logic, shifts, and the bits that nothing reads. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @de_morgan(
; CHECK-NEXT:    [[V1:%.+]] = or i8 %a, %b
; CHECK-NEXT:    [[V2:%.+]] = xor i8 [[V1]], -1
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @de_morgan(i8 %a, i8 %b) {
  %x = xor i8 %a, -1
  %y = xor i8 %b, -1
  %r = and i8 %x, %y
  ret i8 %r
}

; CHECK-LABEL: @either_but_not_both(
; CHECK-NEXT:    [[V1:%.+]] = xor i8 %a, %b
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @either_but_not_both(i8 %a, i8 %b) {
  %o = or i8 %a, %b
  %n = and i8 %a, %b
  %r = sub i8 %o, %n
  ret i8 %r
}

; CHECK-LABEL: @unread_or(
; CHECK-NEXT:    [[V1:%.+]] = and i8 %a, 7
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @unread_or(i8 %a) {
  %o = or i8 %a, -16
  %r = and i8 %o, 7
  ret i8 %r
}

; CHECK-LABEL: @unread_bits_drop_flags(
; CHECK-NEXT:    [[V1:%.+]] = add i8 %a, %b
; CHECK-NEXT:    [[V2:%.+]] = and i8 [[V1]], 15
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @unread_bits_drop_flags(i8 %a, i8 %b) {
  %o = or i8 %a, 64
  %s = add nuw i8 %o, %b
  %r = and i8 %s, 15
  ret i8 %r
}

; CHECK-LABEL: @opposite_shifts(
; CHECK-NEXT:    [[V1:%.+]] = and i8 %a, 31
; CHECK-NEXT:    ret i8 [[V1]]
define i8 @opposite_shifts(i8 %a) {
  %l = shl i8 %a, 3
  %r = lshr i8 %l, 3
  ret i8 %r
}

; CHECK-LABEL: @keeps_sign_extension(
; CHECK-NEXT:    [[V1:%.+]] = shl i8 %a, 3
; CHECK-NEXT:    [[V2:%.+]] = ashr exact i8 [[V1]], 3
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @keeps_sign_extension(i8 %a) {
  %l = shl i8 %a, 3
  %r = ashr exact i8 %l, 3
  ret i8 %r
}

; CHECK-LABEL: @shift_of_non_negative(
; CHECK-NEXT:    [[V1:%.+]] = and i8 %a, 127
; CHECK-NEXT:    [[V2:%.+]] = lshr i8 [[V1]], %n
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @shift_of_non_negative(i8 %a, i8 %n) {
  %m = and i8 %a, 127
  %r = ashr i8 %m, %n
  ret i8 %r
}

; CHECK-LABEL: @rotation(
; CHECK-NEXT:    [[V1:%.+]] = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 7)
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @rotation(i32 %a) {
  %l = shl i32 %a, 7
  %h = lshr i32 %a, 25
  %r = or i32 %l, %h
  ret i32 %r
}

; CHECK-LABEL: @keeps_overlapping_shifts(
; CHECK-NEXT:    [[V1:%.+]] = shl i32 %a, 7
; CHECK-NEXT:    [[V2:%.+]] = lshr i32 %a, 24
; CHECK-NEXT:    [[V3:%.+]] = or i32 [[V1]], [[V2]]
; CHECK-NEXT:    ret i32 [[V3]]
define i32 @keeps_overlapping_shifts(i32 %a) {
  %l = shl i32 %a, 7
  %h = lshr i32 %a, 24
  %r = or i32 %l, %h
  ret i32 %r
}

; CHECK-LABEL: @masked_rotation(
; CHECK-NEXT:    [[V1:%.+]] = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %n)
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @masked_rotation(i32 %a, i32 %n) {
  %k = and i32 %n, 31
  %g = sub i32 0, %n
  %j = and i32 %g, 31
  %l = shl i32 %a, %k
  %h = lshr i32 %a, %j
  %r = or i32 %l, %h
  ret i32 %r
}

; CHECK-LABEL: @byte_swap(
; CHECK-NEXT:    [[V1:%.+]] = call i32 @llvm.bswap.i32(i32 %a)
; CHECK-NEXT:    ret i32 [[V1]]
define i32 @byte_swap(i32 %a) {
  %b0 = shl i32 %a, 24
  %t1 = shl i32 %a, 8
  %b1 = and i32 %t1, 16711680
  %t2 = lshr i32 %a, 8
  %b2 = and i32 %t2, 65280
  %b3 = lshr i32 %a, 24
  %x = or i32 %b0, %b1
  %y = or i32 %x, %b2
  %r = or i32 %y, %b3
  ret i32 %r
}
