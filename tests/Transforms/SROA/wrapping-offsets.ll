; RUN: opt -passes=sroa -verify-each -S %s | FileCheck %s
; Without inbounds, offsets wrap in the width of an index.

target datalayout = "p:32:32-p1:64:64"

; CHECK-LABEL: @round_trip(
; CHECK-NEXT: ret i32 7
define i32 @round_trip() {
  %cell = alloca i32
  %far = getelementptr i8, ptr %cell, i32 -2147483648
  %back = getelementptr i8, ptr %far, i32 -2147483648
  store i32 7, ptr %back
  %v = load i32, ptr %cell
  ret i32 %v
}

; CHECK-LABEL: @round_trip_through_a_cast(
; CHECK: store i32 7, ptr addrspace(1) %back
define i32 @round_trip_through_a_cast() {
  %cell = alloca i32
  %far = getelementptr i8, ptr %cell, i32 -2147483648
  %wide = addrspacecast ptr %far to ptr addrspace(1)
  %back = getelementptr i8, ptr addrspace(1) %wide, i64 -2147483648
  store i32 7, ptr addrspace(1) %back
  %v = load i32, ptr %cell
  ret i32 %v
}

; The size of this one in bits fits no 64-bit number.
; CHECK-LABEL: @too_large_to_split(
; CHECK-NEXT: %all = alloca [9223372036854775807 x i8]
define void @too_large_to_split(ptr %to) {
  %all = alloca [9223372036854775807 x i8], addrspace(1)
  call void @llvm.memcpy(ptr %to, ptr addrspace(1) %all, i64 9223372036854775807, i1 false)
  ret void
}
