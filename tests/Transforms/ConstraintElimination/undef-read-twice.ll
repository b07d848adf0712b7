; RUN: opt -passes=constraint-elimination -S %s | FileCheck %s

; Each use of undef may see another number, so (x + 5) - x need not be 5.

; CHECK-LABEL: @minimum_of_undef(
; CHECK:       ret i8 %least
define i8 @minimum_of_undef(i8 %x) {
  %end = add nsw i8 %x, 5
  %five = sub nsw i8 %end, %x
  %least = call i8 @llvm.smin.i8(i8 %five, i8 10)
  ret i8 %least
}

; CHECK-LABEL: @minimum(
; CHECK:       ret i8 %five
define i8 @minimum(i8 noundef %x) {
  %end = add nsw i8 %x, 5
  %five = sub nsw i8 %end, %x
  %least = call i8 @llvm.smin.i8(i8 %five, i8 10)
  ret i8 %least
}

; CHECK-LABEL: @difference_of_undef(
; CHECK:       @llvm.ssub.with.overflow.i8(i8 %five, i8 4)
define i8 @difference_of_undef(i8 %x) {
  %end = add nsw i8 %x, 5
  %five = sub nsw i8 %end, %x
  %pair = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %five, i8 4)
  %one = extractvalue { i8, i1 } %pair, 0
  ret i8 %one
}
