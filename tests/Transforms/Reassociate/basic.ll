; RUN: opt -passes=reassociate,dce -S %s | FileCheck %s

; CHECK-LABEL: @constants_meet(
; CHECK-NEXT:  [[T:%.*]] = add nuw i8 %x, 9
; CHECK-NEXT:  %r = add nuw i8 [[T]], %y
define i8 @constants_meet(i8 %x, i8 %y) {
  %a = add nuw i8 %x, 4
  %b = add nuw i8 %y, 5
  %r = add nuw i8 %a, %b
  ret i8 %r
}

; x + y may overflow although x + z and the total do not.
; CHECK-LABEL: @drops_nsw(
; CHECK-NEXT:  [[T:%.*]] = add i8 %y, %x
; CHECK-NEXT:  %r = add i8 [[T]], %z
define i8 @drops_nsw(i8 %x, i8 %y, i8 %z) {
  %a = add nsw i8 %x, %z
  %r = add nsw i8 %a, %y
  ret i8 %r
}

; CHECK-LABEL: @cancels(
; CHECK-NEXT:  ret i8 %y
define i8 @cancels(i8 %x, i8 %y, i8 %z) {
  %a = add i8 %x, %y
  %b = add i8 %z, %x
  %c = sub i8 %a, %b
  %r = add i8 %c, %z
  ret i8 %r
}

; CHECK-LABEL: @factors(
; CHECK-NEXT:  [[SUM:%.*]] = add i8 %c, %b
; CHECK-NEXT:  mul i8 [[SUM]], %a
define i8 @factors(i8 %a, i8 %b, i8 %c) {
  %ab = mul nuw i8 %a, %b
  %ac = mul nuw i8 %c, %a
  %r = add nuw i8 %ab, %ac
  ret i8 %r
}

; CHECK-LABEL: @squares(
; CHECK-NEXT:  [[SQUARE:%.*]] = mul i8 %x, %x
; CHECK-NEXT:  mul i8 [[SQUARE]], [[SQUARE]]
define i8 @squares(i8 %x) {
  %a = mul i8 %x, %x
  %b = mul i8 %a, %x
  %r = mul i8 %b, %x
  ret i8 %r
}

; CHECK-LABEL: @masks(
; CHECK-NEXT:  [[MASKED:%.*]] = and i8 %x, 6
; CHECK-NEXT:  ret i8 [[MASKED]]
define i8 @masks(i8 %x) {
  %a = and i8 %x, 3
  %b = and i8 %x, 5
  %r = xor i8 %a, %b
  ret i8 %r
}

; CHECK-LABEL: @opposite_bits(
; CHECK-NEXT:  ret i8 0
define i8 @opposite_bits(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %a = and i8 %x, %y
  %r = and i8 %a, %not
  ret i8 %r
}

; CHECK-LABEL: @shared_node_stays(
; CHECK-NEXT:  %a = add i8 %x, 4
; CHECK:       %r = add i8 %a, 5
define i8 @shared_node_stays(i8 %x, ptr %p) {
  %a = add i8 %x, 4
  store i8 %a, ptr %p
  %r = add i8 %a, 5
  ret i8 %r
}

; CHECK-LABEL: @floats(
; CHECK-NEXT:  %strict = fadd float %x, 1.0
; CHECK-NEXT:  %loose = fadd reassoc nsz float %strict, 5.0
define float @floats(float %x) {
  %strict = fadd float %x, 1.0
  %more = fadd reassoc nsz float %strict, 2.0
  %loose = fadd reassoc nsz float %more, 3.0
  ret float %loose
}

; CHECK-LABEL: @negative_factor(
; CHECK-NEXT:  %m = fmul float %y, 2.0
; CHECK-NEXT:  %r = fsub float %x, %m
define float @negative_factor(float %x, float %y) {
  %m = fmul float %y, -2.0
  %r = fadd float %x, %m
  ret float %r
}
