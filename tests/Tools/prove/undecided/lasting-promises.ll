; None of these rewrites is right: each breaks a promise of its own or of a callee.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 1 refuted, 10 undecided

target datalayout = "p:16:16"

declare void @consume(ptr readonly dead_on_return captures(none)) memory(argmem: read)
declare void @note_address(ptr captures(address)) memory(inaccessiblemem: readwrite)

define void @src_not_initialized(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  %v = load i8, ptr %q
  store i8 %v, ptr %p
  ret void
}
define void @tgt_not_initialized(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  %v = load i8, ptr %q
  %same = icmp eq ptr %p, %q
  br i1 %same, label %end, label %copy
copy:
  store i8 %v, ptr %p
  br label %end
end:
  ret void
}

define i8 @src_read_too_early(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  %v = load i8, ptr %q
  store i8 0, ptr %p
  ret i8 %v
}
define i8 @tgt_read_too_early(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  %either = select i1 %same, ptr %p, ptr %q
  %v = load i8, ptr %either
  store i8 0, ptr %p
  ret i8 %v
}

define i8 @src_dead_on_return() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @consume(ptr %a)
  ret i8 1
}
define i8 @tgt_dead_on_return() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @consume(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}

; The callee may now get one address twice.
define void @src_one_slot() {
  %a = alloca i8
  %b = alloca i8
  call void @note_address(ptr %a)
  call void @note_address(ptr %b)
  ret void
}
define void @tgt_one_slot() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @note_address(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @note_address(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

declare void @synchronize()
define void @outlined() nosync {
  call void @synchronize()
  ret void
}
define void @src_nosync_helper() {
  call void @synchronize()
  ret void
}
define void @tgt_nosync_helper() {
  call void @outlined()
  ret void
}

define i1 @is_nan(half %x) "no-nans-fp-math"="true" {
  %r = fcmp uno half %x, 0.0
  ret i1 %r
}
define i1 @src_fast_helper(half %x) {
  %r = fcmp uno half %x, 0.0
  ret i1 %r
}
define i1 @tgt_fast_helper(half %x) {
  %r = call i1 @is_nan(half %x)
  ret i1 %r
}

define void @src_vscale() vscale_range(1, 16) {
  ret void
}
define void @tgt_vscale() vscale_range(2, 2) {
  ret void
}

define i8 @src_stack_slot(i8 alignstack(16) %x) {
  ret i8 %x
}
define i8 @tgt_stack_slot(i8 %x) {
  ret i8 %x
}

define float @src_from_half(i16 %x) {
  %r = call float @llvm.convert.from.fp16.f32(i16 %x)
  ret float %r
}
define float @tgt_from_half(i16 %x) {
  %r = call nnan float @llvm.convert.from.fp16.f32(i16 %x)
  ret float %r
}

define void @src_volatile_captures(ptr %p) {
  %v = load volatile i8, ptr %p
  ret void
}
define void @tgt_volatile_captures(ptr captures(none) %p) {
  %v = load volatile i8, ptr %p
  ret void
}

declare ptr @realloc(ptr, i16)
define ptr @src_realloc_reads(ptr %p) {
  %r = call ptr @realloc(ptr %p, i16 1)
  ret ptr %r
}
define ptr @tgt_realloc_reads(ptr writeonly %p) {
  %r = call ptr @realloc(ptr %p, i16 1)
  ret ptr %r
}
