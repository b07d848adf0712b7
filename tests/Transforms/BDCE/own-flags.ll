; RUN: opt -passes=bdce -S %s | FileCheck %s

; No bit that is read comes from %x. With zero in its place the result is smaller, and need not be in the range.
; CHECK-LABEL: @operand_becomes_zero(
; CHECK-NEXT:    %joined = call i8 @llvm.fshl.i8(i8 0, i8 %y, i8 4)
define i8 @operand_becomes_zero(i8 %x, i8 %y) {
  %joined = call range(i8 16, 0) i8 @llvm.fshl.i8(i8 %x, i8 %y, i8 4)
  %low = and i8 %joined, 15
  ret i8 %low
}
