; RUN: opt -passes=dce -S %s | FileCheck %s --check-prefixes=CHECK,A,A-DAG --allow-unused-prefixes
; RUN: echo more >> %t.log
; RUN: cat %t.out
; RUN false
; XFAIL *
; REQUIRES: fooo
; CHECK-LABEL: @first(
; CHECK-NOT b
; CHECK-NXET: a
; CHECk: a
; CHECK : a
; CHECK-DAG-NEXT: a
; CHECK{LITRAL}: a
; CHECK-NOT: r{{\d+}}
; OTHER: z
; CHECK-NOT: @helper
; CHECK: [[gnu::cold]]
; CHECK: add i32 1, [[X:%.*]]
; CHECK-LABEL: @helpr(
; CHECK: ret i32 [[X]]
define void @first() {
  ret void
}
define i32 @helpr(i32 %x) {
  ret i32 %x
}
