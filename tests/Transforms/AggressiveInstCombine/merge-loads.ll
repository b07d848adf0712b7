; RUN: opt -passes=aggressive-instcombine -verify-each -check-semantics -mtriple=x86_64 -data-layout=e-n8:16:32 -S %s | FileCheck %s --check-prefixes=CHECK,LITTLE,ANYWHERE
; RUN: opt -passes=aggressive-instcombine -verify-each -check-semantics -mtriple=riscv32 -data-layout=e-n32 -S %s | FileCheck %s --check-prefixes=CHECK,LITTLE,ALIGNED
; RUN: opt -passes=aggressive-instcombine -verify-each -check-semantics -mtriple=sparc -data-layout=E-n32 -S %s | FileCheck %s --check-prefixes=CHECK,BIG,ALIGNED
; Loads become one if they put neighbouring bytes in the machine's order, and nothing is written between them.

; CHECK-LABEL: @low_first(
; LITTLE-NEXT: [[V:%.*]] = load i32, ptr %p, align 8
; LITTLE-NEXT: ret i32 [[V]]
; BIG-COUNT-4: load i8
define i32 @low_first(ptr %p) {
  %p2 = getelementptr i8, ptr %p, i64 2
  %b0 = load i8, ptr %p2, align 2
  %z0 = zext i8 %b0 to i32
  %s0 = shl i32 %z0, 16
  %b1 = load i8, ptr %p, align 8
  %z1 = zext i8 %b1 to i32
  %p3 = getelementptr i8, ptr %p, i64 3
  %b2 = load i8, ptr %p3, align 1
  %z2 = zext i8 %b2 to i32
  %s2 = shl i32 %z2, 24
  %p1 = getelementptr i8, ptr %p, i64 1
  %b3 = load i8, ptr %p1, align 1
  %z3 = zext i8 %b3 to i32
  %s3 = shl i32 %z3, 8
  %or0 = or i32 %s0, %z1
  %or1 = or i32 %or0, %s2
  %or2 = or i32 %or1, %s3
  ret i32 %or2
}

; CHECK-LABEL: @high_first(
; BIG-NEXT: [[V:%.*]] = load i32, ptr %p, align 8
; BIG-NEXT: ret i32 [[V]]
; LITTLE-COUNT-4: load i8
define i32 @high_first(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %s0 = shl i32 %z0, 24
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 16
  %p2 = getelementptr i8, ptr %p, i64 2
  %b2 = load i8, ptr %p2, align 2
  %z2 = zext i8 %b2 to i32
  %s2 = shl i32 %z2, 8
  %p3 = getelementptr i8, ptr %p, i64 3
  %b3 = load i8, ptr %p3, align 1
  %z3 = zext i8 %b3 to i32
  %or0 = or i32 %s0, %s1
  %or1 = or i32 %or0, %s2
  %or2 = or i32 %or1, %z3
  ret i32 %or2
}

; %x may share bits with the second byte, so the new or is not disjoint.
; CHECK-LABEL: @among_other_terms(
; LITTLE-NEXT: [[AT:%.*]] = getelementptr i8, ptr %p, i64 2
; LITTLE-NEXT: [[V:%.*]] = load i16, ptr [[AT]], align 2
; LITTLE-NEXT: [[WIDE:%.*]] = zext i16 [[V]] to i32
; LITTLE-NEXT: [[MOVED:%.*]] = shl i32 [[WIDE]], 4
; LITTLE-NEXT: [[R:%.*]] = or i32 %x, [[MOVED]]
; LITTLE-NEXT: ret i32 [[R]]
define i32 @among_other_terms(ptr %p, i32 %x) {
  %p2 = getelementptr i8, ptr %p, i64 2
  %b0 = load i8, ptr %p2, align 2
  %z0 = zext i8 %b0 to i32
  %s0 = shl i32 %z0, 4
  %p3 = getelementptr i8, ptr %p, i64 3
  %b1 = load i8, ptr %p3, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 12
  %or0 = or disjoint i32 %s0, %x
  %or1 = or i32 %or0, %s1
  ret i32 %or1
}

; CHECK-LABEL: @three_bytes(
; LITTLE: load i16, ptr %p,
; LITTLE: load i8, ptr %p2,
define i32 @three_bytes(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %p2 = getelementptr i8, ptr %p, i64 2
  %b2 = load i8, ptr %p2, align 2
  %z2 = zext i8 %b2 to i32
  %s2 = shl i32 %z2, 16
  %or0 = or i32 %z0, %s1
  %or1 = or i32 %or0, %s2
  ret i32 %or1
}

; CHECK-LABEL: @wider_than_a_register(
; CHECK-COUNT-2: load i32
define i64 @wider_than_a_register(ptr %p) {
  %b0 = load i32, ptr %p, align 8
  %z0 = zext i32 %b0 to i64
  %p4 = getelementptr i8, ptr %p, i64 4
  %b1 = load i32, ptr %p4, align 4
  %z1 = zext i32 %b1 to i64
  %s1 = shl i64 %z1, 32
  %or0 = or i64 %z0, %s1
  ret i64 %or0
}

; CHECK-LABEL: @unaligned(
; ANYWHERE: load i16, ptr %p, align 1
; ALIGNED-COUNT-2: load i8
define i32 @unaligned(ptr %p) {
  %b0 = load i8, ptr %p, align 1
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @gap_in_memory(
; CHECK-COUNT-2: load i8
define i32 @gap_in_memory(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p2 = getelementptr i8, ptr %p, i64 2
  %b1 = load i8, ptr %p2, align 2
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @gap_in_result(
; CHECK-COUNT-2: load i8
define i32 @gap_in_result(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 9
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @shifted_out(
; CHECK-COUNT-2: load i8
define i12 @shifted_out(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i12
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i12
  %s1 = shl i12 %z1, 8
  %or0 = or i12 %z0, %s1
  ret i12 %or0
}

; CHECK-LABEL: @two_objects(
; CHECK-COUNT-2: load i8
define i32 @two_objects(ptr %p, ptr %q) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %q, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @store_between(
; CHECK-COUNT-2: load i8
define i32 @store_between(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  store i8 7, ptr %p
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @volatile(
; CHECK: load i8
; CHECK: load volatile i8
define i32 @volatile(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load volatile i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @part_of_a_byte(
; CHECK-COUNT-2: load i4
define i32 @part_of_a_byte(ptr %p) {
  %b0 = load i4, ptr %p, align 8
  %z0 = zext i4 %b0 to i32
  %b1 = load i4, ptr %p, align 8
  %z1 = zext i4 %b1 to i32
  %s1 = shl i32 %z1, 4
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

; CHECK-LABEL: @used_again(
; CHECK-COUNT-2: load i8
define i32 @used_again(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  store i8 %b1, ptr %p
  ret i32 %or0
}

; The second byte need not exist unless the call returns.
; CHECK-LABEL: @may_not_return(
; LITTLE-NEXT: call void @check()
; LITTLE-NEXT: load i16
define i32 @may_not_return(ptr %p) {
  %b0 = load i8, ptr %p, align 8
  %z0 = zext i8 %b0 to i32
  %p1 = getelementptr i8, ptr %p, i64 1
  call void @check()
  %b1 = load i8, ptr %p1, align 1
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %or0 = or i32 %z0, %s1
  ret i32 %or0
}

declare void @check() memory(none)
