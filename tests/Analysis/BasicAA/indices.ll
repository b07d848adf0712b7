; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: Function: next_element:
; CHECK: NoAlias: i32* %a, i32* %b
define void @next_element(ptr %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %x = sext i32 %i to i64
  %y = sext i32 %j to i64
  %a = getelementptr i32, ptr %p, i64 %x
  %b = getelementptr i32, ptr %p, i64 %y
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; The sum may wrap, but the two still differ.
; CHECK-LABEL: Function: next_element_may_wrap:
; CHECK: NoAlias: i32* %a, i32* %b
define void @next_element_may_wrap(ptr %p, i8 %i) {
  %j = add i8 %i, 1
  %x = zext i8 %i to i64
  %y = zext i8 %j to i64
  %a = getelementptr i32, ptr %p, i64 %x
  %b = getelementptr i32, ptr %p, i64 %y
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; Here the wrapped sum is just one less.
; CHECK-LABEL: Function: wraps_to_neighbour:
; CHECK: MayAlias: i64* %a, i64* %b
define void @wraps_to_neighbour(ptr %p, i8 %i) {
  %j = add i8 %i, 255
  %x = zext i8 %i to i64
  %y = zext i8 %j to i64
  %a = getelementptr i32, ptr %p, i64 %x
  %b = getelementptr i32, ptr %p, i64 %y
  store i64 0, ptr %a
  store i64 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: same_linear_form:
; CHECK: MustAlias: i32* %a, i32* %b
define void @same_linear_form(ptr %p, i64 %i) {
  %x = mul i64 %i, 8
  %y = or disjoint i64 %x, 4
  %a = getelementptr i8, ptr %p, i64 %y
  %z = shl i64 %i, 1
  %w = sub i64 %z, -1
  %b = getelementptr i32, ptr %p, i64 %w
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: index_used_twice:
; CHECK: MustAlias: i32* %a, i32* %b
define void @index_used_twice(ptr %p, i64 %i) {
  %half = getelementptr i16, ptr %p, i64 %i
  %a = getelementptr i16, ptr %half, i64 %i
  %b = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: different_scales:
; CHECK: MayAlias: i32* %a, i32* %b
define void @different_scales(ptr %p, i64 %i) {
  %a = getelementptr i64, ptr %p, i64 %i
  %b = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: range_ends_before:
; CHECK: NoAlias: i32* %a, i32* %b
define void @range_ends_before(ptr %p, i2 %i) {
  %x = zext i2 %i to i64
  %a = getelementptr i32, ptr %p, i64 %x
  %b = getelementptr i32, ptr %p, i64 4
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: range_reaches:
; CHECK: MayAlias: i32* %a, i32* %b
define void @range_reaches(ptr %p, i2 %i) {
  %x = zext i2 %i to i64
  %a = getelementptr i32, ptr %p, i64 %x
  %b = getelementptr i32, ptr %p, i64 3
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: index_is_not_zero:
; CHECK: NoAlias: i32* %a, i32* %b
define void @index_is_not_zero(ptr %a, i64 range(i64 1, 0) %i) {
  %b = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: overlap_at_distance:
; CHECK: PartialAlias
define void @overlap_at_distance(ptr %p, i64 %i) {
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i8, ptr %a, i64 -3
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; %p would have to point before the variable.
; CHECK-LABEL: Function: before_object:
; CHECK: NoAlias: i32* %a, i32* %b
define void @before_object(ptr %slot) {
  %a = alloca i32
  store ptr %a, ptr %slot
  %p = load ptr, ptr %slot
  %b = getelementptr inbounds i8, ptr %p, i64 4
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: scalable:
; CHECK: MayAlias: i32* %a, i32* %b
define void @scalable(ptr %a) {
  %b = getelementptr <vscale x 1 x i8>, ptr %a, i64 1
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: same_condition:
; CHECK: NoAlias: i32* %a, i32* %b
define void @same_condition(ptr noalias %p, ptr noalias %q, i1 %c) {
  %a = select i1 %c, ptr %p, ptr %q
  %b = select i1 %c, ptr %q, ptr %p
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: other_condition:
; CHECK: MayAlias: i32* %a, i32* %b
define void @other_condition(ptr noalias %p, ptr noalias %q, i1 %c, i1 %d) {
  %a = select i1 %c, ptr %p, ptr %q
  %b = select i1 %d, ptr %q, ptr %p
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; The two swap in each iteration, and so are always apart.
; CHECK-LABEL: Function: swapping_phis:
; CHECK: NoAlias: i32* %a, i32* %b
define void @swapping_phis(ptr noalias %p, ptr noalias %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = phi ptr [ %p, %entry ], [ %b, %loop ]
  %b = phi ptr [ %q, %entry ], [ %a, %loop ]
  store i32 0, ptr %a
  store i32 0, ptr %b
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: Function: one_phi_catches_up:
; CHECK: MayAlias: i32* %a, i32* %b
define void @one_phi_catches_up(ptr noalias %p, ptr noalias %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = phi ptr [ %p, %entry ], [ %b, %loop ]
  %b = phi ptr [ %q, %entry ], [ %b, %loop ]
  store i32 0, ptr %a
  store i32 0, ptr %b
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: Function: returned:
; CHECK: MustAlias: i32* %a, i32* %b
define void @returned(ptr %a) {
  %same = call ptr @identity(ptr %a)
  %b = call ptr @llvm.launder.invariant.group.p0(ptr %same)
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: too_small:
; CHECK: NoAlias: i16* %a, i32* %b
define void @too_small(ptr byval(i16) align 2 %a, ptr %slot) {
  store ptr %a, ptr %slot
  %b = load ptr, ptr %slot
  store i16 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: result_of_call_before_capture:
; CHECK: NoAlias: i32* %a, i32* %b
define void @result_of_call_before_capture() {
  %a = alloca i32
  %b = call ptr @make(ptr captures(none) %a)
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

; CHECK-LABEL: Function: result_may_be_argument:
; CHECK: MayAlias: i32* %a, i32* %b
define void @result_may_be_argument() {
  %a = alloca i32
  %b = call ptr @make(ptr captures(ret: address, provenance) %a)
  store i32 0, ptr %a
  store i32 0, ptr %b
  ret void
}

declare ptr @identity(ptr returned)
declare ptr @make(ptr)
