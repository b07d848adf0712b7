; RUN: opt -passes=sccp -S %s | FileCheck %s

; CHECK-LABEL: @constant_stands_for_undef(
; CHECK-NEXT: ret <2 x i8> <i8 1, i8 2>
define <2 x i8> @constant_stands_for_undef(i1 %c) {
  %r = select i1 %c, <2 x i8> undef, <2 x i8> <i8 1, i8 2>
  ret <2 x i8> %r
}

; CHECK-LABEL: @poison_does_not(
; CHECK-NEXT: select
define <2 x i8> @poison_does_not(i1 %c) {
  %r = select i1 %c, <2 x i8> undef, <2 x i8> <i8 1, i8 poison>
  ret <2 x i8> %r
}
