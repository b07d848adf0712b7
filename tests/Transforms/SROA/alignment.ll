; RUN: opt -passes='sroa<preserve-cfg>' -S %s | FileCheck %s

; The store is aligned only if the select picks the other pointer, and the piece does not promise more than the whole.
; CHECK-LABEL: @through_a_select(
; CHECK:         = alloca i8, align [[ALIGN:[0-9]+]]
; CHECK:         store i8 1, ptr %either, align [[ALIGN]]
define i8 @through_a_select(i1 %c, ptr %other) {
  %whole = alloca [16 x i8], align 1
  %part = getelementptr inbounds i8, ptr %whole, i64 8
  store i8 0, ptr %part
  %either = select i1 %c, ptr %part, ptr %other
  store i8 1, ptr %either, align 8
  %v = load i8, ptr %part
  ret i8 %v
}
