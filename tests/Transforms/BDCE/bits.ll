; RUN: opt -passes=bdce -S < %s | FileCheck %s
; Bits that nothing reads need not be computed, and flags that relied on them go.

; CHECK-LABEL: define i8 @high_half_is_dropped(i16 %a, i16 %b)
; CHECK-NEXT:    %high = shl i16 0, 8
; CHECK-NEXT:    %both = or i16 %a, %high
; CHECK-NEXT:    %r = trunc i16 %both to i8
; CHECK-NEXT:    ret i8 %r
define i8 @high_half_is_dropped(i16 %a, i16 %b) {
  %square = mul i16 %b, %b
  %high = shl i16 %square, 8
  %both = or i16 %a, %high
  %r = trunc i16 %both to i8
  ret i8 %r
}

; CHECK-LABEL: define i8 @one_bit_is_read(i16 %a, i16 %b)
; CHECK-NEXT:    %square = mul i16 %b, %b
; CHECK-NEXT:    %high = shl i16 %square, 7
; CHECK-NEXT:    %both = or i16 %a, %high
; CHECK-NEXT:    %r = trunc i16 %both to i8
; CHECK-NEXT:    ret i8 %r
define i8 @one_bit_is_read(i16 %a, i16 %b) {
  %square = mul i16 %b, %b
  %high = shl i16 %square, 7
  %both = or i16 %a, %high
  %r = trunc i16 %both to i8
  ret i8 %r
}

; CHECK-LABEL: define i8 @mask_goes_with_the_flag_that_it_allowed(i16 %a)
; CHECK-NEXT:    %next = add i16 %a, 1
; CHECK-NEXT:    %r = trunc i16 %next to i8
; CHECK-NEXT:    ret i8 %r
define i8 @mask_goes_with_the_flag_that_it_allowed(i16 %a) {
  %low = and i16 %a, 255
  %next = add nuw i16 %low, 1
  %r = trunc i16 %next to i8
  ret i8 %r
}

; CHECK-LABEL: define i16 @sign_is_unread(i8 %a)
; CHECK-NEXT:    %wide1 = zext i8 %a to i16
; CHECK-NEXT:    %r = and i16 %wide1, 15
; CHECK-NEXT:    ret i16 %r
define i16 @sign_is_unread(i8 %a) {
  %wide = sext i8 %a to i16
  %r = and i16 %wide, 15
  ret i16 %r
}
