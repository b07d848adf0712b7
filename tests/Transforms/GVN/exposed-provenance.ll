; RUN: opt -passes=gvn -S %s | FileCheck %s
; ptrtoint exposes the provenance of its operand, which an equal pointer need not share.

declare void @use(i64)

; The callee may write through the number, but only as long as that is made from %x.
; CHECK-LABEL: define i32 @exposes(
; CHECK:       %number = ptrtoint ptr %x to i64
; CHECK:       %v = load i32, ptr %x
; CHECK-NEXT:  ret i32 %v
define i32 @exposes(ptr %y, ptr noalias %x) {
  %same = icmp eq ptr %x, %y
  br i1 %same, label %equal, label %other
equal:
  store i32 0, ptr %x
  %number = ptrtoint ptr %x to i64
  call void @use(i64 %number)
  %v = load i32, ptr %x
  ret i32 %v
other:
  ret i32 1
}

; CHECK-LABEL: define i64 @only_the_address(
; CHECK:       %number = ptrtoaddr ptr %y to i64
define i64 @only_the_address(ptr %y, ptr %x) {
  %same = icmp eq ptr %x, %y
  br i1 %same, label %equal, label %other
equal:
  %number = ptrtoaddr ptr %x to i64
  ret i64 %number
other:
  ret i64 1
}

; CHECK-LABEL: define i64 @distance(
; CHECK:       equal:
; CHECK-NOT:   sub
; CHECK:       ret i64 0
define i64 @distance(ptr %y, ptr %x) {
  %same = icmp eq ptr %x, %y
  br i1 %same, label %equal, label %other
equal:
  %end = ptrtoint ptr %x to i64
  %begin = ptrtoint ptr %y to i64
  %length = sub i64 %end, %begin
  ret i64 %length
other:
  ret i64 1
}
