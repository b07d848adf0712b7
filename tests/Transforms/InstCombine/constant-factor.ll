; RUN: opt -passes=instcombine -S %s | FileCheck %s

; Factoring out the constant would undo the rule that multiplies (y + 1) * 5 out.
; CHECK-LABEL: @constant_factor(
; CHECK-NEXT: %product = mul i8 %y, 5
; CHECK-NEXT: or disjoint i8 %product, 5
define i8 @constant_factor(i8 %y) {
  %product = mul i8 5, %y
  %sum = or disjoint i8 %product, 5
  ret i8 %sum
}

; CHECK-LABEL: @variable_factor(
; CHECK-NEXT: [[MORE:%.*]] = add i8 %y, 1
; CHECK-NEXT: mul i8 %x, [[MORE]]
define i8 @variable_factor(i8 %x, i8 %y) {
  %product = mul i8 %x, %y
  %sum = or disjoint i8 %product, %x
  ret i8 %sum
}
