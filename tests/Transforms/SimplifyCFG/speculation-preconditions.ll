; RUN: opt -passes=simplifycfg -verify-each -S %s | FileCheck %s
; A call or a load stays under its branch if it may be undefined behaviour elsewhere.
target datalayout = "p271:32:32-p272:64:64"

@g = global i32 0, align 4

declare i32 @total(i32) speculatable nounwind willreturn memory(none)
declare noundef i32 @lane() speculatable nounwind willreturn memory(none)
declare i32 @needs_value(i32 noundef) speculatable nounwind willreturn memory(none)
declare i32 @needs_object(ptr dereferenceable(4)) speculatable nounwind willreturn memory(none)
declare noundef i32 @promises_value(i32) speculatable nounwind willreturn memory(none)

; CHECK-LABEL: @plain(
; CHECK: select i1 %c
define i32 @plain(i1 %c, i32 %x) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = call i32 @total(i32 %x)
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @noundef_without_arguments(
; CHECK: select i1 %c
define i32 @noundef_without_arguments(i1 %c) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = call i32 @lane()
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @noundef_parameter(
; CHECK: br i1 %c
define i32 @noundef_parameter(i1 %c, i32 %x) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = call i32 @needs_value(i32 %x)
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @dereferenceable_parameter(
; CHECK: br i1 %c
define i32 @dereferenceable_parameter(i1 %c, ptr %p) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = call i32 @needs_object(ptr %p)
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @noundef_result(
; CHECK: br i1 %c
define i32 @noundef_result(i1 %c, i32 %x) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %v = call i32 @promises_value(i32 %x)
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @whole_address(
; CHECK: select i1 %c
define i32 @whole_address(i1 %c) {
entry:
  %p = addrspacecast ptr @g to ptr addrspace(272)
  br i1 %c, label %arm, label %join
arm:
  %v = load i32, ptr addrspace(272) %p
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @cut_address(
; CHECK: br i1 %c
define i32 @cut_address(i1 %c) {
entry:
  %p = addrspacecast ptr @g to ptr addrspace(271)
  br i1 %c, label %arm, label %join
arm:
  %v = load i32, ptr addrspace(271) %p
  br label %join
join:
  %r = phi i32 [ %v, %arm ], [ 0, %entry ]
  ret i32 %r
}
