; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

; Here a pointer has 32 bits besides its address. One that equals null may have some of them set, so null cannot stand
; for it.

target datalayout = "e-p:64:64:64:32-n32:64"

define ptr @null_or_itself(ptr %p) {
; CHECK-LABEL: @null_or_itself(
; CHECK:         select i1 %c, ptr null, ptr %p
  %c = icmp eq ptr %p, null
  %r = select i1 %c, ptr null, ptr %p
  ret ptr %r
}

define ptr @itself_or_other(ptr %p, ptr %q) {
; CHECK-LABEL: @itself_or_other(
; CHECK:         select i1 %c, ptr %p, ptr %q
  %c = icmp eq ptr %p, null
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
