; RUN: opt -passes=gvn -verify-each -check-semantics -S %s | FileCheck %s
; A phi of the stored values stands for the load only if it has no flag that makes poison of some of them.

; CHECK-LABEL: @plain(
; CHECK: ret float %merged
define float @plain(i1 %c, ptr noalias %p, ptr noalias %q, float %x, float %y) {
  br i1 %c, label %a, label %b
a:
  store float %x, ptr %p
  br label %join
b:
  store float %y, ptr %p
  br label %join
join:
  %merged = phi float [ %x, %a ], [ %y, %b ]
  store float %merged, ptr %q
  %v = load float, ptr %p
  ret float %v
}

; CHECK-LABEL: @no_nans(
; CHECK: [[V:%.+]] = phi float
; CHECK: ret float [[V]]
define float @no_nans(i1 %c, ptr noalias %p, ptr noalias %q, float %x, float %y) {
  br i1 %c, label %a, label %b
a:
  store float %x, ptr %p
  br label %join
b:
  store float %y, ptr %p
  br label %join
join:
  %merged = phi nnan float [ %x, %a ], [ %y, %b ]
  store float %merged, ptr %q
  %v = load float, ptr %p
  ret float %v
}
