; RUN: opt -passes=reassociate -S %s | FileCheck %s

; 129 * 2 is 2, so the last multiplication keeps its constant. But %a * %b may be 129 where %y was 1.
; CHECK-LABEL: @absorbed(
; CHECK: %y = mul i8 %b, %a
; CHECK-NEXT: %r = mul i8 %y, 2
define i8 @absorbed(i8 %a, i8 %b, ptr %p) {
  %common = mul i8 %a, %b
  store i8 %common, ptr %p
  %x = mul i8 %a, 129
  %y = mul i8 %x, %b
  %r = mul nuw i8 %y, 2
  ret i8 %r
}

; CHECK-LABEL: @in_place(
; CHECK: %common = mul i8 %b, %a
; CHECK: %y = mul i8 %b, %a
; CHECK-NEXT: %r = mul nuw i8 %y, 2
define i8 @in_place(i8 %a, i8 %b, ptr %p) {
  %common = mul i8 %a, %b
  store i8 %common, ptr %p
  %y = mul i8 %b, %a
  %r = mul nuw i8 %y, 2
  ret i8 %r
}
