; RUN: opt -passes=instcombine -verify-each -check-semantics -S %s | FileCheck %s
; The size of an element counts in the width of an index, where it may be zero.

target datalayout = "p:16:16"

; CHECK-LABEL: @size_fits(
; CHECK-NEXT: icmp eq i16 %i, %j
define i1 @size_fits(ptr %p, i16 %i, i16 %j) {
  %a = getelementptr nusw [32767 x i8], ptr %p, i16 %i
  %b = getelementptr nusw [32767 x i8], ptr %p, i16 %j
  %same = icmp eq ptr %a, %b
  ret i1 %same
}

; CHECK-LABEL: @size_wraps(
; CHECK-NEXT: ret i1 true
define i1 @size_wraps(ptr %p, i16 %i, i16 %j) {
  %a = getelementptr nusw [65536 x i8], ptr %p, i16 %i
  %b = getelementptr nusw [65536 x i8], ptr %p, i16 %j
  %same = icmp eq ptr %a, %b
  ret i1 %same
}
