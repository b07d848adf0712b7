; RUN: opt -passes=aggressive-instcombine -S < %s | FileCheck %s
; An expression is computed in the type that it is truncated to, unless the high bits matter.

; CHECK-LABEL: define i8 @sum(i8 %a, i8 %b)
; CHECK-NEXT:    %s = add i8 %a, %b
; CHECK-NEXT:    ret i8 %s
define i8 @sum(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %s = add nsw i32 %x, %y
  %r = trunc i32 %s to i8
  ret i8 %r
}

; CHECK-LABEL: define i8 @carry_is_shifted_in(i8 %a, i8 %b)
; CHECK-NEXT:    %x = zext i8 %a to i32
; CHECK-NEXT:    %y = zext i8 %b to i32
; CHECK-NEXT:    %s = add i32 %x, %y
; CHECK-NEXT:    %h = lshr i32 %s, 1
; CHECK-NEXT:    %r = trunc i32 %h to i8
; CHECK-NEXT:    ret i8 %r
define i8 @carry_is_shifted_in(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %s = add i32 %x, %y
  %h = lshr i32 %s, 1
  %r = trunc i32 %h to i8
  ret i8 %r
}
