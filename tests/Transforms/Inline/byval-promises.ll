; RUN: opt -passes=inline -verify-each -S %s | FileCheck %s

; What a callee does with its byval copy, and says of it, does not hold of the original.

define internal i32 @plain(ptr byval(i32) %p) memory(argmem: read) {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @needs_no_copy(
; CHECK-NEXT: load i32, ptr %p
define i32 @needs_no_copy(ptr align 4 %p) {
  %v = call i32 @plain(ptr byval(i32) %p)
  ret i32 %v
}

; CHECK-LABEL: @misaligned(
; CHECK-NEXT: [[COPY:%.*]] = alloca i32, align 4
; CHECK: load i32, ptr [[COPY]]
define i32 @misaligned(ptr %p) {
  %v = call i32 @plain(ptr byval(i32) align 1 %p)
  ret i32 %v
}

define internal i32 @as_int(ptr byval(i32) align 4 %p) memory(argmem: read) {
  %v = load i32, ptr %p, !tbaa !2
  ret i32 %v
}

; CHECK-LABEL: @typed(
; CHECK-NEXT: [[COPY:%.*]] = alloca i32
; CHECK: load i32, ptr [[COPY]], align 4, !tbaa
define i32 @typed(ptr align 4 %p) {
  %v = call i32 @as_int(ptr byval(i32) align 4 %p)
  ret i32 %v
}

define internal i32 @as_invariant(ptr byval(i32) align 4 %p) memory(argmem: read) {
  %v = load i32, ptr %p, !invariant.load !{}
  ret i32 %v
}

; CHECK-LABEL: @invariant(
; CHECK-NEXT: [[COPY:%.*]] = alloca i32
; CHECK: load i32, ptr [[COPY]], align 4{{$}}
define i32 @invariant(ptr align 4 %p) {
  %v = call i32 @as_invariant(ptr byval(i32) align 4 %p)
  ret i32 %v
}

define internal void @writes_copy(ptr byval(i32) align 4 %p) memory(none) alwaysinline {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: @written(
; CHECK-NEXT: [[COPY:%.*]] = alloca i32
; CHECK: store i32 1, ptr [[COPY]]
define i32 @written(ptr align 4 %p) {
  call void @writes_copy(ptr byval(i32) align 4 %p)
  %v = load i32, ptr %p
  ret i32 %v
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
