; RUN: opt -passes=function-attrs -S %s | FileCheck %s

declare noundef i32 @callee()

; The callee returns no poison, but the range of the call may make some.
; CHECK: define i32 @with_range(
define i32 @with_range() {
  %r = call range(i32 4, 28) i32 @callee()
  ret i32 %r
}

; CHECK: define noundef i32 @with_binding_range(
define i32 @with_binding_range() {
  %r = call noundef range(i32 4, 28) i32 @callee()
  ret i32 %r
}

; CHECK: define noundef i32 @plain(
define i32 @plain() {
  %r = call i32 @callee()
  ret i32 %r
}
