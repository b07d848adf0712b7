; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s
; Addresses are equal modulo 2^16 here, which a stride of 3 does not divide.

target datalayout = "p:16:16"

; With %i = 10922 and %j = -10922, both are %p + 32769.
; CHECK-LABEL: Function: offsets_wrap:
; CHECK: MayAlias: i8* %a, i8* %b
define void @offsets_wrap(ptr %p, i16 %i, i16 %j) {
  %x = mul nsw i16 %i, 3
  %y = mul nsw i16 %j, 3
  %a0 = getelementptr i8, ptr %p, i16 %x
  %b0 = getelementptr i8, ptr %p, i16 %y
  %a = getelementptr i8, ptr %a0, i16 3
  %b = getelementptr i8, ptr %b0, i16 -1
  load i8, ptr %a
  load i8, ptr %b
  ret void
}

; CHECK-LABEL: Function: in_bounds:
; CHECK: NoAlias: i8* %a, i8* %b
define void @in_bounds(ptr %p, i16 %i, i16 %j) {
  %a = getelementptr inbounds [3 x i8], ptr %p, i16 %i, i16 0
  %b = getelementptr inbounds [3 x i8], ptr %p, i16 %j, i16 2
  load i8, ptr %a
  load i8, ptr %b
  ret void
}

; CHECK-LABEL: Function: small_indices:
; CHECK: NoAlias: i8* %a, i8* %b
define void @small_indices(ptr %p, i8 %i, i8 %j) {
  %x = mul nsw i8 %i, 3
  %y = mul nsw i8 %j, 3
  %a = getelementptr i8, ptr %p, i8 %x
  %b0 = getelementptr i8, ptr %p, i8 %y
  %b = getelementptr i8, ptr %b0, i16 2
  load i8, ptr %a
  load i8, ptr %b
  ret void
}

; No address wraps, but the sum of the constants does. With %i = %j = -10000, %a is %p.
; CHECK-LABEL: Function: constants_wrap:
; CHECK: MayAlias: i8* %a, i8* %p
define void @constants_wrap(ptr %p, i16 %i, i16 %j) {
  %a0 = getelementptr inbounds i8, ptr %p, i16 30000
  %a1 = getelementptr inbounds [3 x i8], ptr %a0, i16 %i
  %a2 = getelementptr inbounds i8, ptr %a1, i16 30000
  %a = getelementptr inbounds [3 x i8], ptr %a2, i16 %j
  load i8, ptr %a
  load i8, ptr %p
  ret void
}

; Different indices need not be a whole stride apart: 109 * 300 and -109 * 300 are 136 bytes from each other.
; CHECK-LABEL: Function: different_indices:
; CHECK: MayAlias: [150 x i8]* %a, [150 x i8]* %b
define void @different_indices(ptr %p, i16 %n, i16 %m) {
  %i = and i16 %n, -3
  %j = or i16 %m, 2
  %x = mul nsw i16 %i, 300
  %y = mul nsw i16 %j, 300
  %a = getelementptr i8, ptr %p, i16 %x
  %b = getelementptr i8, ptr %p, i16 %y
  load [150 x i8], ptr %a
  load [150 x i8], ptr %b
  ret void
}
