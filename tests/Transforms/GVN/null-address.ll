; RUN: opt -passes=gvn -S %s | FileCheck %s
; RUN: opt -passes=sccp -S %s | FileCheck %s
; RUN: opt -passes=correlated-propagation -S %s | FileCheck %s
target datalayout = "p:64:64:64:32"

; An icmp sees only the 32 bits of the address, so the other bits of %p may be set.
; CHECK-LABEL: @wider_than_address(
; CHECK: ret ptr %p
define ptr @wider_than_address(ptr %p) {
  %is.null = icmp eq ptr %p, null
  call void @llvm.assume(i1 %is.null)
  ret ptr %p
}
