; The example of docs/passes-memory.md.
; RUN: opt -passes=gvn,dse -S %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT:    store i32 1, ptr %p
; CHECK-NEXT:    store i32 3, ptr %q
; CHECK-NEXT:    ret i32 1
define i32 @f(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  store i32 3, ptr %q
  ret i32 %v
}
