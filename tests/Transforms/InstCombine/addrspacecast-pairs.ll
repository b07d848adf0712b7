; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; Two addrspacecasts are one only if the pointer between them is integral and holds the whole address.
; On x86-64, spaces 270 and 271 have 32 bits, which a cast extends with and without their sign.
target datalayout = "p270:32:32-p271:32:32-p272:64:64-ni:10"

@g = global i32 0

; CHECK-LABEL: @through_wide(
; CHECK-NEXT: ret ptr addrspace(271) %p
define ptr addrspace(271) @through_wide(ptr addrspace(271) %p) {
  %middle = addrspacecast ptr addrspace(271) %p to ptr
  %back = addrspacecast ptr %middle to ptr addrspace(271)
  ret ptr addrspace(271) %back
}

; CHECK-LABEL: @onwards_through_wide(
; CHECK-NEXT: addrspacecast ptr %p to ptr addrspace(271)
define ptr addrspace(271) @onwards_through_wide(ptr %p) {
  %middle = addrspacecast ptr %p to ptr addrspace(272)
  %last = addrspacecast ptr addrspace(272) %middle to ptr addrspace(271)
  ret ptr addrspace(271) %last
}

; CHECK-LABEL: @through_narrow(
; CHECK: ret ptr %back
define ptr @through_narrow(ptr %p) {
  %middle = addrspacecast ptr %p to ptr addrspace(271)
  %back = addrspacecast ptr addrspace(271) %middle to ptr
  ret ptr %back
}

; CHECK-LABEL: @other_extension(
; CHECK: addrspacecast ptr addrspace(271) %middle to ptr
define ptr @other_extension(ptr addrspace(270) %p) {
  %middle = addrspacecast ptr addrspace(270) %p to ptr addrspace(271)
  %last = addrspacecast ptr addrspace(271) %middle to ptr
  ret ptr %last
}

; CHECK-LABEL: @through_non_integral(
; CHECK: ret ptr %back
define ptr @through_non_integral(ptr %p) {
  %middle = addrspacecast ptr %p to ptr addrspace(10)
  %back = addrspacecast ptr addrspace(10) %middle to ptr
  ret ptr %back
}

; CHECK-LABEL: @constant_through_wide(
; CHECK-NEXT: ret ptr @g
define ptr @constant_through_wide() {
  ret ptr addrspacecast (ptr addrspace(272) addrspacecast (ptr @g to ptr addrspace(272)) to ptr)
}

; CHECK-LABEL: @constant_through_narrow(
; CHECK-NEXT: ret ptr addrspacecast (ptr addrspace(271) addrspacecast (ptr @g to ptr addrspace(271)) to ptr)
define ptr @constant_through_narrow() {
  ret ptr addrspacecast (ptr addrspace(271) addrspacecast (ptr @g to ptr addrspace(271)) to ptr)
}
