; RUN: opt -passes=gvn -verify-each -S %s | FileCheck %s
; That an approximate quotient is 1 does not make the exact one 1.

; CHECK-LABEL: @approximate(
; CHECK: %rough = fdiv float %x, %y
; CHECK: {{^}}equal:
define float @approximate(float %x, float %y) {
  %rough = fdiv arcp float %x, %y
  %is1 = fcmp oeq float %rough, 1.0
  br i1 %is1, label %equal, label %other
equal:
  %exact = fdiv float %x, %y
  ret float %exact
other:
  ret float 0.0
}

; CHECK-LABEL: @exact(
; CHECK: %first = fdiv nnan float %x, %y
; CHECK: ret float 1.0
define float @exact(float %x, float %y) {
  %first = fdiv nnan float %x, %y
  %is1 = fcmp oeq float %first, 1.0
  br i1 %is1, label %equal, label %other
equal:
  %second = fdiv float %x, %y
  ret float %second
other:
  ret float 0.0
}
