; RUN: opt -passes=div-rem-pairs -mtriple=aarch64-- -S %s | FileCheck %s --check-prefixes=CHECK,APART
; RUN: opt -passes=div-rem-pairs -mtriple=x86_64-- -S %s | FileCheck %s --check-prefixes=CHECK,TOGETHER

; CHECK-LABEL: @pair(
; APART: %q = sdiv i8 %x.frozen, %y.frozen
; APART: %r.decomposed = sub i8 %x.frozen,
; TOGETHER: %q = sdiv i8 %x, %y
; TOGETHER-NEXT: %r = srem i8 %x, %y
define i8 @pair(i8 %x, i8 %y, i1 %c) {
  %q = sdiv i8 %x, %y
  br i1 %c, label %rest, label %done
rest:
  %r = srem i8 %x, %y
  ret i8 %r
done:
  ret i8 %q
}

; CHECK-LABEL: @other_sign(
; CHECK: %r = urem i8 %x, %y
define i8 @other_sign(i8 %x, i8 %y) {
  %q = sdiv i8 %x, %y
  %r = urem i8 %x, %y
  %sum = add i8 %q, %r
  ret i8 %sum
}
