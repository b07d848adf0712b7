; Arm's module flags become attributes of each function that does not say otherwise.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

target triple = "aarch64-unknown-linux-gnu"

define void @inherits() {
  ret void
}

define void @declines() "branch-target-enforcement"="false" "sign-return-address"="all" {
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 8, !"branch-target-enforcement", i32 1}
!1 = !{i32 8, !"sign-return-address", i32 1}

; CHECK: target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
; CHECK-NEXT: target triple = "aarch64-unknown-linux-gnu"
; CHECK: define void @inherits() #0 {
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: define void @declines() #1 {
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: attributes #0 = { "branch-target-enforcement" "sign-return-address"="non-leaf" "sign-return-address-key"="a_key" }
; CHECK-NEXT: attributes #1 = { "sign-return-address"="all" "sign-return-address-key"="a_key" }
; CHECK: !llvm.module.flags = !{!0, !1}
; CHECK: !0 = !{i32 8, !"branch-target-enforcement", i32 2}
; CHECK-NEXT: !1 = !{i32 8, !"sign-return-address", i32 2}
