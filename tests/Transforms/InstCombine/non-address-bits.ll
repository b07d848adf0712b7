; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

; An icmp of pointers compares only their addresses. In address space 1 those are the low 32 bits of 64, so there it is
; not the comparison of the pointers as integers.

target datalayout = "e-p1:64:64:64:32-n32:64"

define i1 @equal_integers_wide(ptr addrspace(1) %p, ptr addrspace(1) %q) {
; CHECK-LABEL: @equal_integers_wide(
; CHECK:         icmp eq i64 %x, %y
  %x = ptrtoint ptr addrspace(1) %p to i64
  %y = ptrtoint ptr addrspace(1) %q to i64
  %r = icmp eq i64 %x, %y
  ret i1 %r
}

define i1 @equal_integers_plain(ptr %p, ptr %q) {
; CHECK-LABEL: @equal_integers_plain(
; CHECK:         icmp eq ptr %p, %q
  %x = ptrtoint ptr %p to i64
  %y = ptrtoint ptr %q to i64
  %r = icmp eq i64 %x, %y
  ret i1 %r
}

define i1 @zero_integer_wide(ptr addrspace(1) %p) {
; CHECK-LABEL: @zero_integer_wide(
; CHECK:         icmp eq i64 %x, 0
  %x = ptrtoint ptr addrspace(1) %p to i64
  %r = icmp eq i64 %x, 0
  ret i1 %r
}

define i1 @zero_integer_plain(ptr %p) {
; CHECK-LABEL: @zero_integer_plain(
; CHECK:         icmp eq ptr %p, null
  %x = ptrtoint ptr %p to i64
  %r = icmp eq i64 %x, 0
  ret i1 %r
}

define i1 @both_zero_wide(ptr addrspace(1) %p, ptr addrspace(1) %q) {
; CHECK-LABEL: @both_zero_wide(
; CHECK:         icmp eq i64 %o, 0
  %x = ptrtoint ptr addrspace(1) %p to i64
  %y = ptrtoint ptr addrspace(1) %q to i64
  %o = or i64 %x, %y
  %r = icmp eq i64 %o, 0
  ret i1 %r
}

define i1 @both_zero_plain(ptr %p, ptr %q) {
; CHECK-LABEL: @both_zero_plain(
; CHECK:         icmp eq ptr %p, null
  %x = ptrtoint ptr %p to i64
  %y = ptrtoint ptr %q to i64
  %o = or i64 %x, %y
  %r = icmp eq i64 %o, 0
  ret i1 %r
}

define i1 @made_from_integers_wide(i64 %x, i64 %y) {
; CHECK-LABEL: @made_from_integers_wide(
; CHECK:         icmp ult ptr addrspace(1) %p, %q
  %p = inttoptr i64 %x to ptr addrspace(1)
  %q = inttoptr i64 %y to ptr addrspace(1)
  %r = icmp ult ptr addrspace(1) %p, %q
  ret i1 %r
}

define i1 @made_from_integers_plain(i64 %x, i64 %y) {
; CHECK-LABEL: @made_from_integers_plain(
; CHECK:         icmp ult i64 %x, %y
  %p = inttoptr i64 %x to ptr
  %q = inttoptr i64 %y to ptr
  %r = icmp ult ptr %p, %q
  ret i1 %r
}

define i1 @high_bit_wide(i64 %x) {
; CHECK-LABEL: @high_bit_wide(
; CHECK:         icmp eq ptr addrspace(1) %p, null
  %o = or i64 %x, 4294967296
  %p = inttoptr i64 %o to ptr addrspace(1)
  %r = icmp eq ptr addrspace(1) %p, null
  ret i1 %r
}

define i1 @high_bit_plain(i64 %x) {
; CHECK-LABEL: @high_bit_plain(
; CHECK:         ret i1 false
  %o = or i64 %x, 4294967296
  %p = inttoptr i64 %o to ptr
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i1 @top_bit_wide(i64 %x) {
; CHECK-LABEL: @top_bit_wide(
; CHECK:         icmp slt ptr addrspace(1) %p, null
  %o = lshr i64 %x, 1
  %p = inttoptr i64 %o to ptr addrspace(1)
  %r = icmp slt ptr addrspace(1) %p, null
  ret i1 %r
}

define i1 @top_bit_plain(i64 %x) {
; CHECK-LABEL: @top_bit_plain(
; CHECK:         ret i1 false
  %o = lshr i64 %x, 1
  %p = inttoptr i64 %o to ptr
  %r = icmp slt ptr %p, null
  ret i1 %r
}

define i1 @constant_wide() {
; CHECK-LABEL: @constant_wide(
; CHECK-NOT:     ret i1 false
  %r = icmp eq ptr addrspace(1) inttoptr (i64 4294967296 to ptr addrspace(1)), null
  ret i1 %r
}

define i1 @constant_plain() {
; CHECK-LABEL: @constant_plain(
; CHECK:         ret i1 false
  %r = icmp eq ptr inttoptr (i64 4294967296 to ptr), null
  ret i1 %r
}

define ptr addrspace(1) @null_for_equal_wide(ptr addrspace(1) %p) {
; CHECK-LABEL: @null_for_equal_wide(
; CHECK:         select i1 %c, ptr addrspace(1) null, ptr addrspace(1) %p
  %c = icmp eq ptr addrspace(1) %p, null
  %r = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) %p
  ret ptr addrspace(1) %r
}

define ptr @null_for_equal_plain(ptr %p) {
; CHECK-LABEL: @null_for_equal_plain(
; CHECK:         ret ptr %p
  %c = icmp eq ptr %p, null
  %r = select i1 %c, ptr null, ptr %p
  ret ptr %r
}

define i64 @bits_of_null_wide(ptr addrspace(1) %p) {
; CHECK-LABEL: @bits_of_null_wide(
; CHECK:         lshr i64 %x, 32
  %c = icmp eq ptr addrspace(1) %p, null
  call void @llvm.assume(i1 %c)
  %x = ptrtoint ptr addrspace(1) %p to i64
  %r = lshr i64 %x, 32
  ret i64 %r
}

define i64 @bits_of_null_plain(ptr %p) {
; CHECK-LABEL: @bits_of_null_plain(
; CHECK:         ret i64 0
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  %x = ptrtoint ptr %p to i64
  %r = lshr i64 %x, 32
  ret i64 %r
}
