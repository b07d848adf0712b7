; RUN: opt -passes=instcombine -check-semantics -S %s | FileCheck %s
; Branches, switches, phis and sinking. A function named keeps_* lacks what its rule needs.

target datalayout = "e-n8:16:32:64"

declare i8 @vote() convergent nounwind willreturn memory(none)

; CHECK-LABEL: @inverted_branch(
; CHECK-NEXT:    [[V1:%.+]] = icmp eq i8 %a, %b
; CHECK-NEXT:    br i1 [[V1]], label %no, label %yes
; CHECK:       yes:
; CHECK-NEXT:    ret i8 1
; CHECK:       no:
; CHECK-NEXT:    ret i8 2
define i8 @inverted_branch(i8 %a, i8 %b) {
  %c = icmp ne i8 %a, %b
  br i1 %c, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 2
}

; CHECK-LABEL: @sinks_to_its_user(
; CHECK-NEXT:    br i1 %c, label %yes, label %no
; CHECK:       yes:
; CHECK-NEXT:    [[V1:%.+]] = mul i8 %a, %a
; CHECK-NEXT:    ret i8 [[V1]]
; CHECK:       no:
; CHECK-NEXT:    ret i8 2
define i8 @sinks_to_its_user(i1 %c, i8 %a) {
  %p = mul i8 %a, %a
  br i1 %c, label %yes, label %no
yes:
  ret i8 %p
no:
  ret i8 2
}

; CHECK-LABEL: @keeps_load_above_store(
; CHECK-NEXT:    [[V1:%.+]] = load i8, ptr %p, align 1
; CHECK-NEXT:    store i8 0, ptr %q, align 1
; CHECK-NEXT:    br i1 %c, label %yes, label %no
; CHECK:       yes:
; CHECK-NEXT:    ret i8 [[V1]]
; CHECK:       no:
; CHECK-NEXT:    ret i8 2
define i8 @keeps_load_above_store(i1 %c, ptr %p, ptr %q) {
  %v = load i8, ptr %p
  store i8 0, ptr %q
  br i1 %c, label %yes, label %no
yes:
  ret i8 %v
no:
  ret i8 2
}

; CHECK-LABEL: @keeps_convergent_call(
; CHECK-NEXT:    [[V1:%.+]] = call i8 @vote()
; CHECK-NEXT:    br i1 %c, label %yes, label %no
; CHECK:       yes:
; CHECK-NEXT:    ret i8 [[V1]]
; CHECK:       no:
; CHECK-NEXT:    ret i8 2
define i8 @keeps_convergent_call(i1 %c) {
  %v = call i8 @vote()
  br i1 %c, label %yes, label %no
yes:
  ret i8 %v
no:
  ret i8 2
}

; CHECK-LABEL: @operation_follows_phi(
; CHECK-NEXT:    br i1 %c, label %yes, label %no
; CHECK:       yes:
; CHECK-NEXT:    br label %join
; CHECK:       no:
; CHECK-NEXT:    br label %join
; CHECK:       join:
; CHECK-NEXT:    [[V1:%.+]] = phi i8 [ %a, %yes ], [ %b, %no ]
; CHECK-NEXT:    [[V2:%.+]] = add i8 [[V1]], 3
; CHECK-NEXT:    ret i8 [[V2]]
define i8 @operation_follows_phi(i1 %c, i8 %a, i8 %b) {
  br i1 %c, label %yes, label %no
yes:
  %x = add nsw i8 %a, 3
  br label %join
no:
  %y = add nuw i8 %b, 3
  br label %join
join:
  %r = phi i8 [ %x, %yes ], [ %y, %no ]
  ret i8 %r
}

; CHECK-LABEL: @stores_merge(
; CHECK-NEXT:    br i1 %c, label %yes, label %no
; CHECK:       yes:
; CHECK-NEXT:    br label %join
; CHECK:       no:
; CHECK-NEXT:    br label %join
; CHECK:       join:
; CHECK-NEXT:    [[V1:%.+]] = phi i8 [ 2, %no ], [ 1, %yes ]
; CHECK-NEXT:    store i8 [[V1]], ptr %p, align 1
; CHECK-NEXT:    ret void
define void @stores_merge(i1 %c, ptr %p) {
  br i1 %c, label %yes, label %no
yes:
  store i8 1, ptr %p
  br label %join
no:
  store i8 2, ptr %p
  br label %join
join:
  ret void
}

; CHECK-LABEL: @switch_on_operand(
; CHECK-NEXT:    switch i8 %a, label %no [
; CHECK-NEXT:      i8 2, label %yes
; CHECK-NEXT:    ]
; CHECK:       yes:
; CHECK-NEXT:    ret i8 1
; CHECK:       no:
; CHECK-NEXT:    ret i8 2
define i8 @switch_on_operand(i8 %a) {
  %s = add i8 %a, 5
  switch i8 %s, label %no [ i8 7, label %yes ]
yes:
  ret i8 1
no:
  ret i8 2
}

; CHECK-LABEL: @dead_side_is_emptied(
; CHECK-NEXT:    br i1 true, label %yes, label %no
; CHECK:       yes:
; CHECK-NEXT:    ret i8 1
; CHECK:       no:
; CHECK-NEXT:    ret i8 poison
define i8 @dead_side_is_emptied(ptr %p) {
  br i1 true, label %yes, label %no
yes:
  ret i8 1
no:
  %v = load volatile i8, ptr %p
  ret i8 %v
}
