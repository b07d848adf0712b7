; None of these rewrites is right: each takes another address space for the default one.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 0 refuted, 4 undecided

@near = addrspace(1) global i8 0
@far = addrspace(2) global i8 0

define i8 @src_same_number(i64 noundef %n) {
  %p = inttoptr i64 %n to ptr addrspace(1)
  %v = load i8, ptr addrspace(1) %p
  ret i8 %v
}
define i8 @tgt_same_number(i64 noundef %n) {
  %p = inttoptr i64 %n to ptr addrspace(2)
  %v = load i8, ptr addrspace(2) %p
  ret i8 %v
}

define i1 @src_apart() {
  %r = icmp eq i64 ptrtoint (ptr addrspace(1) @near to i64), ptrtoint (ptr addrspace(2) @far to i64)
  ret i1 %r
}
define i1 @tgt_apart() {
  ret i1 false
}

define i1 @src_global_at_null() {
  %r = icmp eq ptr addrspace(1) @near, null
  ret i1 %r
}
define i1 @tgt_global_at_null() {
  ret i1 false
}

define i1 @src_local_at_null() {
  %a = alloca i8, addrspace(5)
  %n = ptrtoint ptr addrspace(5) %a to i64
  %r = icmp eq i64 %n, 0
  ret i1 %r
}
define i1 @tgt_local_at_null() {
  ret i1 false
}
