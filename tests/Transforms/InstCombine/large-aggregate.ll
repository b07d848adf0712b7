; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

; A function that grows as it is unpacked is not one whose rules undo each other.

; CHECK-LABEL: define void @copy(
; CHECK-COUNT-4000: store i16
; CHECK-NEXT: ret void
define void @copy(ptr %to, ptr %from) {
  %rows = load [8 x [500 x i16]], ptr %from
  store [8 x [500 x i16]] %rows, ptr %to
  ret void
}
