; RUN: opt -passes=gvn -S %s | FileCheck %s

; icmp compares addresses. Pointers that are wider than their index may be equal and still differ in their other bits.

target datalayout = "p1:128:128:128:64"

; CHECK-LABEL: @wide(
; CHECK: ptrtoint ptr addrspace(1) %q to i128
define i128 @wide(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %equal = icmp eq ptr addrspace(1) %p, %q
  call void @llvm.assume(i1 %equal)
  %bits = ptrtoint ptr addrspace(1) %q to i128
  ret i128 %bits
}

; CHECK-LABEL: @plain(
; CHECK: ptrtoint ptr %p to i64
define i64 @plain(ptr %p, ptr %q) {
  %equal = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %equal)
  %bits = ptrtoint ptr %q to i64
  ret i64 %bits
}
