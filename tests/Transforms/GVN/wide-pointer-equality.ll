; RUN: opt -passes=gvn -S %s | FileCheck %s

; icmp compares addresses. Pointers that are wider than their index may be equal and still differ in their other bits.

target datalayout = "p1:128:128:128:64"

; CHECK-LABEL: @wide(
; CHECK: ptrtoint ptr addrspace(1) %q to i128
; CHECK: ret i128 %difference
define i128 @wide(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %equal = icmp eq ptr addrspace(1) %p, %q
  call void @llvm.assume(i1 %equal)
  %bits = ptrtoint ptr addrspace(1) %q to i128
  %others = ptrtoint ptr addrspace(1) %p to i128
  %difference = sub i128 %bits, %others
  ret i128 %difference
}

; CHECK-LABEL: @plain(
; CHECK: ret i64 0
define i64 @plain(ptr %p, ptr %q) {
  %equal = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %equal)
  %bits = ptrtoint ptr %q to i64
  %others = ptrtoint ptr %p to i64
  %difference = sub i64 %bits, %others
  ret i64 %difference
}
