; RUN: opt -passes=sroa -S %s | FileCheck %s
; An access of no bytes needs a defined address too, which may be the end of the alloca.

; CHECK-LABEL: @only_empty(
; CHECK: %s = select i1 %c, ptr %a, ptr %q
; CHECK-NEXT: load volatile {}, ptr %s
define void @only_empty(i1 %c, ptr %q) {
  %a = alloca [2 x i32]
  %s = select i1 %c, ptr %a, ptr %q
  %v = load volatile {}, ptr %s
  ret void
}

; CHECK-LABEL: @at_the_end(
; CHECK: %s = select i1 %c, ptr %end, ptr %q
define void @at_the_end(i1 %c, ptr %q) {
  %a = alloca [2 x i32]
  %end = getelementptr i8, ptr %a, i64 8
  %s = select i1 %c, ptr %end, ptr %q
  store volatile {} zeroinitializer, ptr %s
  ret void
}
