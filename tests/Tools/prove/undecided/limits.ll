; What is not proved is undecided, with the reason, whether the rewrite is right or not.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s

@slot = external global ptr
@word = constant [3 x i8] c"ab\00"
@byte = external global i8
@weak = extern_weak global i8

declare void @use(half)
declare void @observe(float)
declare i32 @puts(ptr)
declare i32 @strcmp(ptr, ptr)
declare void @harmless() speculatable
declare void @sync() convergent

; CHECK: @src_long_loop is undecided: a loop may go round more than 33 times
define i32 @src_long_loop(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ne i32 %i, %n
  br i1 %again, label %loop, label %end
end:
  ret i32 %i
}
define i32 @tgt_long_loop(i32 noundef %n) {
  ret i32 %n
}

; CHECK: @src_reassociated is undecided: it may depend on reassoc, arcp or afn
define half @src_reassociated(half noundef %a, half noundef %b, half noundef %c) {
  %s = fadd reassoc half %a, %b
  %r = fadd reassoc half %s, %c
  ret half %r
}
define half @tgt_reassociated(half noundef %a, half noundef %b, half noundef %c) {
  %s = fadd reassoc half %b, %c
  %r = fadd reassoc half %a, %s
  ret half %r
}

; CHECK: @src_new_reassoc is undecided: a fast-math flag or !fpmath on arithmetic that did not have it
define half @src_new_reassoc(half noundef %a, half noundef %b, half noundef %c) {
  %r = fadd half %a, %b
  ret half %r
}
define half @tgt_new_reassoc(half noundef %a, half noundef %b, half noundef %c) {
  %r = fadd reassoc half %a, %b
  ret half %r
}

; CHECK: @src_product_through_memory is undecided
define half @src_product_through_memory(half noundef %a, half noundef %b, half noundef %c) {
  %slot = alloca half
  %m = fmul contract half %a, %b
  store half %m, ptr %slot
  %v = load half, ptr %slot
  %r = fadd contract half %v, %c
  ret half %r
}
define half @tgt_product_through_memory(half noundef %a, half noundef %b, half noundef %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}

; CHECK: @src_sign_of_each_use is undecided: it may depend on nsz
define half @src_sign_of_each_use(half noundef %x) {
  %y = fneg nsz half %x
  call void @use(half %y)
  ret half %y
}
define half @tgt_sign_of_each_use(half noundef %x) {
  %y = fneg nsz half %x
  call void @use(half %y)
  %z = fneg half %x
  ret half %z
}

; CHECK: @src_nan_of_each_use is undecided: it is right unless an input depends on undef
define half @src_nan_of_each_use(half %x) {
  %y = fsub half -0.0, %x
  call void @use(half %y)
  ret half %y
}
define half @tgt_nan_of_each_use(half %x) {
  %y = fneg half %x
  call void @use(half %y)
  ret half %y
}

; CHECK: @src_converted_nan is undecided: it may depend on the payload of a NaN
define bfloat @src_converted_nan(bfloat noundef %x) {
  %w = fpext bfloat %x to float
  call void @observe(float %w)
  %r = fptrunc float %w to bfloat
  ret bfloat %r
}
define bfloat @tgt_converted_nan(bfloat noundef %x) {
  %w = fpext bfloat %x to float
  call void @observe(float %w)
  ret bfloat %x
}

; CHECK: @src_new_capture is undecided: it may depend on captures
define void @src_new_capture(ptr captures(none) %p) {
  store ptr poison, ptr @slot
  ret void
}
define void @tgt_new_capture(ptr captures(none) %p) {
  store ptr %p, ptr @slot
  ret void
}

; CHECK: @src_old_capture is undecided: it may depend on captures
define void @src_old_capture(ptr captures(none) %p) {
  store ptr %p, ptr @slot
  ret void
}
define void @tgt_old_capture(ptr captures(none) %p) {
  store ptr poison, ptr @slot
  ret void
}

; CHECK: @src_object_at_null is undecided: it may depend on the object at null
define i8 @src_object_at_null(ptr %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  call void @llvm.assume(i1 %c)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_object_at_null(ptr %p) null_pointer_is_valid {
  %r = load i8, ptr null
  ret i8 %r
}

; CHECK: @src_new_store is undecided: it may depend on a new store that other threads can see
define void @src_new_store() {
  %v = load i8, ptr @byte, !range !3, !noundef !{}
  ret void
}
define void @tgt_new_store() {
  store i8 0, ptr @byte
  ret void
}

; CHECK: @src_new_tbaa is undecided: it may depend on !tbaa
define i32 @src_new_tbaa(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @tgt_new_tbaa(ptr %p) {
  %r = load i32, ptr %p, !tbaa !0
  ret i32 %r
}

; CHECK: @src_new_noalias is undecided: a new attribute noalias
define void @src_new_noalias(ptr %p) {
  ret void
}
define void @tgt_new_noalias(ptr noalias %p) {
  ret void
}

; CHECK: @src_library is undecided: it may depend on the behaviour of @puts
define void @src_library(ptr %p) {
  %n = call i32 @puts(ptr %p)
  ret void
}
define void @tgt_library(ptr %p) {
  %n = call i32 @puts(ptr %p) nounwind
  ret void
}

; CHECK: @src_wrong_order is undecided: it may depend on the behaviour of @strcmp
define i32 @src_wrong_order() {
  %r = call i32 @strcmp(ptr @word, ptr getelementptr (i8, ptr @word, i64 1))
  %s = ashr i32 %r, 31
  ret i32 %s
}
define i32 @tgt_wrong_order() {
  ret i32 0
}

; CHECK: @src_speculatable is undecided: it may depend on speculatable
define void @src_speculatable() {
  call void @harmless()
  ret void
}
define void @tgt_speculatable() {
  ret void
}

; CHECK: @src_atomic is undecided: an atomic load is not supported
define i8 @src_atomic(ptr %p) {
  %r = load atomic i8, ptr %p seq_cst, align 1
  ret i8 %r
}
define i8 @tgt_atomic(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}

; CHECK: @src_convergent is undecided: a call that is convergent is not supported
define void @src_convergent() {
  call void @sync()
  ret void
}
define void @tgt_convergent() {
  call void @sync()
  br label %end
end:
  ret void
}

; CHECK: @src_scalable is undecided: the type <vscale x 2 x i8> is not supported
define <vscale x 2 x i8> @src_scalable(<vscale x 2 x i8> %v) {
  %r = or <vscale x 2 x i8> %v, %v
  ret <vscale x 2 x i8> %r
}
define <vscale x 2 x i8> @tgt_scalable(<vscale x 2 x i8> %v) {
  ret <vscale x 2 x i8> %v
}

; CHECK: @src_weak is undecided: a global whose address may be null
define i1 @src_weak() {
  %r = icmp eq ptr @weak, null
  ret i1 %r
}
define i1 @tgt_weak() {
  %r = icmp eq ptr null, @weak
  ret i1 %r
}

; CHECK: @src_rounding_mode is undecided: @llvm.experimental.constrained.fadd.f32 is not supported
define float @src_rounding_mode(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float 0.0, metadata !"round.downward", metadata !"fpexcept.ignore")
  ret float %r
}
define float @tgt_rounding_mode(float %x) strictfp {
  ret float %x
}

; CHECK: @src_other_type is undecided: a change of the function's type
define i8 @src_other_type(i8 %x) {
  ret i8 0
}
define i8 @tgt_other_type() {
  ret i8 0
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
!3 = !{i8 0, i8 1}

; CHECK: {{^}}0 proved, 0 refuted, 22 undecided
