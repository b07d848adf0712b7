; RUN: opt -passes=vector-combine -S < %s | FileCheck %s
; What changes one element becomes scalar, if the element is known and nothing else changes.

; CHECK-LABEL: define <2 x i8> @same_lane(i8 %a, i8 %b)
; CHECK-NEXT:    %r.scalar = add i8 %a, %b
; CHECK-NEXT:    %r = insertelement <2 x i8> <i8 4, i8 6>, i8 %r.scalar, i64 0
; CHECK-NEXT:    ret <2 x i8> %r
define <2 x i8> @same_lane(i8 %a, i8 %b) {
  %x = insertelement <2 x i8> <i8 1, i8 2>, i8 %a, i32 0
  %y = insertelement <2 x i8> <i8 3, i8 4>, i8 %b, i32 0
  %r = add <2 x i8> %x, %y
  ret <2 x i8> %r
}

; CHECK-LABEL: define <2 x i8> @different_lanes(i8 %a, i8 %b)
; CHECK-NEXT:    %x = insertelement <2 x i8> <i8 1, i8 2>, i8 %a, i32 0
; CHECK-NEXT:    %y = insertelement <2 x i8> <i8 3, i8 4>, i8 %b, i32 1
; CHECK-NEXT:    %r = add <2 x i8> %x, %y
; CHECK-NEXT:    ret <2 x i8> %r
define <2 x i8> @different_lanes(i8 %a, i8 %b) {
  %x = insertelement <2 x i8> <i8 1, i8 2>, i8 %a, i32 0
  %y = insertelement <2 x i8> <i8 3, i8 4>, i8 %b, i32 1
  %r = add <2 x i8> %x, %y
  ret <2 x i8> %r
}

; CHECK-LABEL: define void @store_at_masked_index(ptr %p, i16 %a, i32 %i)
; CHECK-NEXT:    %i.frozen = freeze i32 %i
; CHECK-NEXT:    %lane = and i32 %i.frozen, 3
; CHECK-NEXT:    %1 = getelementptr inbounds <4 x i16>, ptr %p, i32 0, i32 %lane
; CHECK-NEXT:    store i16 %a, ptr %1, align 2
; CHECK-NEXT:    ret void
define void @store_at_masked_index(ptr %p, i16 %a, i32 %i) {
  %old = load <4 x i16>, ptr %p
  %lane = and i32 %i, 3
  %new = insertelement <4 x i16> %old, i16 %a, i32 %lane
  store <4 x i16> %new, ptr %p
  ret void
}

; CHECK-LABEL: define void @store_between(ptr %p, ptr %q, i16 %a)
; CHECK-NEXT:    %old = load <4 x i16>, ptr %p, align 8
; CHECK-NEXT:    store i16 0, ptr %q, align 2
; CHECK-NEXT:    %new = insertelement <4 x i16> %old, i16 %a, i32 1
; CHECK-NEXT:    store <4 x i16> %new, ptr %p, align 8
; CHECK-NEXT:    ret void
define void @store_between(ptr %p, ptr %q, i16 %a) {
  %old = load <4 x i16>, ptr %p
  store i16 0, ptr %q
  %new = insertelement <4 x i16> %old, i16 %a, i32 1
  store <4 x i16> %new, ptr %p
  ret void
}
