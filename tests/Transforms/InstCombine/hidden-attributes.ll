; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; An attribute of a call in the arm of a select has to hold only where that arm is chosen. Elsewhere the call may be
; poison, so it cannot serve for both arms.

; CHECK-LABEL: @three_way_promises_unequal(
; CHECK: %r = select i1 %equal, i8 0, i8 %order
; CHECK-NEXT: ret i8 %r
define i8 @three_way_promises_unequal(i8 %x, i8 %y) {
  %equal = icmp eq i8 %x, %y
  %order = call range(i8 1, 0) i8 @llvm.scmp.i8.i8(i8 %x, i8 %y)
  %r = select i1 %equal, i8 0, i8 %order
  ret i8 %r
}

; CHECK-LABEL: @three_way_promises_nothing(
; CHECK-NEXT: %order = call i8 @llvm.scmp.i8.i8(i8 %x, i8 %y)
; CHECK-NEXT: ret i8 %order
define i8 @three_way_promises_nothing(i8 %x, i8 %y) {
  %equal = icmp eq i8 %x, %y
  %order = call i8 @llvm.scmp.i8.i8(i8 %x, i8 %y)
  %r = select i1 %equal, i8 0, i8 %order
  ret i8 %r
}

; CHECK-LABEL: @minimum_promises_lower_bound(
; CHECK: %r = select i1 %low, i8 3, i8 %min
; CHECK-NEXT: ret i8 %r
define i8 @minimum_promises_lower_bound(i8 %x) {
  %low = icmp slt i8 %x, 3
  %min = call range(i8 3, 10) i8 @llvm.smin.i8(i8 %x, i8 9)
  %r = select i1 %low, i8 3, i8 %min
  ret i8 %r
}

; CHECK-LABEL: @factor_promised_nonzero(
; CHECK: %r = select i1 %nonzero, i1 %overflow, i1 false
; CHECK-NEXT: ret i1 %r
define i1 @factor_promised_nonzero(i8 %x, i8 %y) {
  %nonzero = icmp ne i8 %x, 0
  %product = call {i8, i1} @llvm.umul.with.overflow.i8(i8 range(i8 1, 0) %x, i8 %y)
  %overflow = extractvalue {i8, i1} %product, 1
  %r = select i1 %nonzero, i1 %overflow, i1 false
  ret i1 %r
}

; A rule that drops the promises still applies.
; CHECK-LABEL: @count_loses_its_promises(
; CHECK-NEXT: %count = call range(i8 0, 9) i8 @llvm.cttz.i8(i8 %x, i1 false)
; CHECK-NEXT: ret i8 %count
define i8 @count_loses_its_promises(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %count = call range(i8 0, 8) i8 @llvm.cttz.i8(i8 range(i8 1, 0) %x, i1 true)
  %r = select i1 %zero, i8 8, i8 %count
  ret i8 %r
}
