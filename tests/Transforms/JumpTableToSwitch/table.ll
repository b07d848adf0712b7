; RUN: opt -passes=jump-table-to-switch -S %s | FileCheck %s

@fixed = constant [2 x ptr] [ptr @twice, ptr @negated]
@changeable = global [2 x ptr] [ptr @twice, ptr @negated]

define i32 @twice(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

define i32 @negated(i32 %x) {
  %r = sub i32 0, %x
  ret i32 %r
}

; CHECK-LABEL: @dispatch(
; CHECK: switch i32 %i
; CHECK: call i32 @twice(i32 %x)
; CHECK: call i32 @negated(i32 %x)
define i32 @dispatch(i32 %i, i32 %x) {
  %slot = getelementptr inbounds [2 x ptr], ptr @fixed, i32 0, i32 %i
  %callee = load ptr, ptr %slot
  %r = call i32 %callee(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @table_may_change(
; CHECK: call i32 %callee
define i32 @table_may_change(i32 %i, i32 %x) {
  %slot = getelementptr inbounds [2 x ptr], ptr @changeable, i32 0, i32 %i
  %callee = load ptr, ptr %slot
  %r = call i32 %callee(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @index_may_wrap(
; CHECK: call i32 %callee
define i32 @index_may_wrap(i64 %i, i32 %x) {
  %slot = getelementptr ptr, ptr @fixed, i64 %i
  %callee = load ptr, ptr %slot
  %r = call i32 %callee(i32 %x)
  ret i32 %r
}

; A direct call may not have a ptrauth bundle.
; CHECK-LABEL: @authenticated(
; CHECK: call i32 %callee(i32 %x) [ "ptrauth"
define i32 @authenticated(i32 %i, i32 %x) {
  %slot = getelementptr inbounds ptr, ptr @fixed, i32 %i
  %callee = load ptr, ptr %slot
  %r = call i32 %callee(i32 %x) [ "ptrauth"(i32 0, i64 0) ]
  ret i32 %r
}
