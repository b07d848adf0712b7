; RUN: opt -passes=correlated-propagation -S %s | FileCheck %s

; If %y is 4 or 256 at each use, the test may see 4 and the arm 256. That is a valid divisor, but its low byte is not.
; CHECK-LABEL: range(i32 0, 256) i32 @minimum_of_undef(
; CHECK:       %q = udiv i32 %n, %d
define i32 @minimum_of_undef(i8 %a, i32 %y) {
  %n = zext i8 %a to i32
  %small = icmp ult i32 %y, 10
  %d = select i1 %small, i32 %y, i32 10
  %q = udiv i32 %n, %d
  ret i32 %q
}

; CHECK-LABEL: @minimum(
; CHECK:       udiv i8
define i32 @minimum(i8 %a, i32 noundef %y) {
  %n = zext i8 %a to i32
  %small = icmp ult i32 %y, 10
  %d = select i1 %small, i32 %y, i32 10
  %q = udiv i32 %n, %d
  ret i32 %q
}
