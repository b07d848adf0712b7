; RUN: opt -passes=instsimplify -S < %s | FileCheck %s
; Identities of integer arithmetic, each beside the case that lacks the flag or shape that it needs.

; CHECK-LABEL: define i8 @add_undoes_sub(i8 %a, i8 %b)
; CHECK-NEXT:    ret i8 %a
define i8 @add_undoes_sub(i8 %a, i8 %b) {
  %d = sub i8 %a, %b
  %r = add i8 %b, %d
  ret i8 %r
}

; CHECK-LABEL: define i8 @div_undoes_mul(i8 %a, i8 %b)
; CHECK-NEXT:    ret i8 %a
define i8 @div_undoes_mul(i8 %a, i8 %b) {
  %m = mul nuw i8 %a, %b
  %r = udiv i8 %m, %b
  ret i8 %r
}

; CHECK-LABEL: define i8 @div_keeps_wrapping_mul(i8 %a, i8 %b)
; CHECK-NEXT:    %m = mul nsw i8 %a, %b
; CHECK-NEXT:    %r = udiv i8 %m, %b
; CHECK-NEXT:    ret i8 %r
define i8 @div_keeps_wrapping_mul(i8 %a, i8 %b) {
  %m = mul nsw i8 %a, %b
  %r = udiv i8 %m, %b
  ret i8 %r
}

; CHECK-LABEL: define i8 @shift_back(i8 %a, i8 %n)
; CHECK-NEXT:    ret i8 %a
define i8 @shift_back(i8 %a, i8 %n) {
  %s = shl nsw i8 %a, %n
  %r = ashr i8 %s, %n
  ret i8 %r
}

; CHECK-LABEL: define i8 @shift_back_other_sign(i8 %a, i8 %n)
; CHECK-NEXT:    %s = shl nsw i8 %a, %n
; CHECK-NEXT:    %r = lshr i8 %s, %n
; CHECK-NEXT:    ret i8 %r
define i8 @shift_back_other_sign(i8 %a, i8 %n) {
  %s = shl nsw i8 %a, %n
  %r = lshr i8 %s, %n
  ret i8 %r
}

; CHECK-LABEL: define i8 @shift_too_far(i8 %a, i8 %n)
; CHECK-NEXT:    ret i8 poison
define i8 @shift_too_far(i8 %a, i8 %n) {
  %far = or i8 %n, 8
  %r = shl i8 %a, %far
  ret i8 %r
}

; CHECK-LABEL: define i8 @small_remainder(i8 %a)
; CHECK-NEXT:    %low = and i8 %a, 7
; CHECK-NEXT:    ret i8 %low
define i8 @small_remainder(i8 %a) {
  %low = and i8 %a, 7
  %r = urem i8 %low, 9
  ret i8 %r
}

; CHECK-LABEL: define <4 x i8> @limits_against_undef(i8 %a)
; CHECK-NEXT:    ret <4 x i8> <i8 -1, i8 0, i8 127, i8 -128>
define <4 x i8> @limits_against_undef(i8 %a) {
  %umax = call i8 @llvm.umax.i8(i8 %a, i8 undef)
  %umin = call i8 @llvm.umin.i8(i8 %a, i8 undef)
  %smax = call i8 @llvm.smax.i8(i8 %a, i8 undef)
  %smin = call i8 @llvm.smin.i8(i8 %a, i8 undef)
  %v0 = insertelement <4 x i8> poison, i8 %umax, i32 0
  %v1 = insertelement <4 x i8> %v0, i8 %umin, i32 1
  %v2 = insertelement <4 x i8> %v1, i8 %smax, i32 2
  %v3 = insertelement <4 x i8> %v2, i8 %smin, i32 3
  ret <4 x i8> %v3
}
