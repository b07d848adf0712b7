; Offsets wrap in the width of an index, so two that differ as integers may name one field.
; RUN: opt -passes=argpromotion -verify-each -check-semantics -S %s | FileCheck %s

target datalayout = "p:16:16"

; CHECK-LABEL: define internal i8 @full_circle(
; CHECK-SAME: ptr byval(i8) align 1 %p)
define internal i8 @full_circle(ptr byval(i8) align 1 %p) {
  %half = getelementptr i8, ptr %p, i16 -32768
  %same = getelementptr i8, ptr %half, i16 -32768
  store i8 0, ptr %p
  %v = load i8, ptr %same
  ret i8 %v
}

; CHECK-LABEL: define internal i8 @there_and_back(
; CHECK-SAME: i8 %p.0.val)
; CHECK-NEXT: ret i8 0
define internal i8 @there_and_back(ptr byval(i8) align 1 %p) {
  %away = getelementptr i8, ptr %p, i16 100
  %same = getelementptr i8, ptr %away, i16 -100
  store i8 0, ptr %p
  %v = load i8, ptr %same
  ret i8 %v
}

define i8 @caller(ptr %p) {
  %a = call i8 @full_circle(ptr byval(i8) align 1 %p)
  %b = call i8 @there_and_back(ptr byval(i8) align 1 %p)
  %sum = add i8 %a, %b
  ret i8 %sum
}
