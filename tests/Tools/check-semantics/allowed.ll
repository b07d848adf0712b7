; The new functions differ from the old ones, but only in ways that the language allows.
; RUN: split-file %s %t
; RUN: opt -refines=%t/old.ll %t/new.ll 2>&1 | FileCheck %s

; CHECK:      note: @reassociated was not checked: its result is only approximate
; CHECK-NEXT: note: @never_defined was not checked: undefined behaviour: unreachable is reached
; CHECK-NEXT: semantics: 10 checked, 2 could not be run, 0 wrong

;--- old.ll
@text = private constant [4 x i8] c"hi\0A\00"
@line = private constant [3 x i8] c"hi\00"
declare void @use(ptr)
declare void @inspect(ptr captures(none) noalias readonly)
declare void @refresh(i32) memory(write) nounwind willreturn
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

define i8 @undef_is_chosen(i8 %x) {
  %r = add i8 %x, undef
  ret i8 %r
}

define i8 @undef_bits_stay_open() {
  %r = and i8 undef, 15
  ret i8 %r
}

define i8 @freeze_is_chosen() {
  %r = freeze i8 poison
  ret i8 %r
}

define i32 @nan_payload(float %x) {
  %nan = fadd float %x, 0x7FF8000000000000
  %r = bitcast float %nan to i32
  ret i32 %r
}

define double @reassociated(double %a, double %b, double %c) {
  %ab = fadd reassoc double %a, %b
  %r = fadd reassoc double %ab, %c
  ret double %r
}

define void @store_before_trap(ptr %p) {
  store i8 1, ptr %p
  call void @llvm.trap()
  unreachable
}

define void @slot_moves(i32 %x) {
  %dead = alloca i64
  %slot = alloca i32
  store i32 %x, ptr %slot
  call void @use(ptr %slot)
  ret void
}

define void @copy_is_forwarded(ptr noalias %p) {
  %copy = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %p, i64 8, i1 false)
  call void @inspect(ptr %copy)
  ret void
}

define void @same_output() {
  call i32 (ptr, ...) @printf(ptr @text)
  ret void
}

define void @repeated_write(i32 %x) {
  call void @refresh(i32 %x)
  call void @refresh(i32 %x)
  ret void
}

define i32 @types_do_not_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  %r = load i32, ptr %p, !tbaa !3
  ret i32 %r
}

define void @never_defined() {
  unreachable
}

;--- new.ll
@text = private constant [4 x i8] c"hi\0A\00"
@line = private constant [3 x i8] c"hi\00"
declare void @use(ptr)
declare void @inspect(ptr captures(none) noalias readonly)
declare void @refresh(i32) memory(write) nounwind willreturn
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

define i8 @undef_is_chosen(i8 %x) {
  ret i8 42
}

define i8 @undef_bits_stay_open() {
  ret i8 9
}

define i8 @freeze_is_chosen() {
  ret i8 77
}

define i32 @nan_payload(float %x) {
  ret i32 -4194303
}

define double @reassociated(double %a, double %b, double %c) {
  %bc = fadd reassoc double %b, %c
  %r = fadd reassoc double %a, %bc
  ret double %r
}

define void @store_before_trap(ptr %p) {
  call void @llvm.trap()
  unreachable
}

define void @slot_moves(i32 %x) {
  %slot = alloca i32, align 16
  store i32 %x, ptr %slot
  call void @use(ptr %slot)
  ret void
}

define void @copy_is_forwarded(ptr noalias %p) {
  call void @inspect(ptr %p)
  ret void
}

define void @same_output() {
  call i32 @puts(ptr @line)
  ret void
}

define void @repeated_write(i32 %x) {
  call void @refresh(i32 %x)
  ret void
}

define i32 @types_do_not_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store float 2.0, ptr %q
  ret i32 1
}

define void @never_defined() {
  ret void
}
