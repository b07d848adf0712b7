; None of these rewrites is right: each makes a promise that may be broken, or changes how values are passed.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 0 refuted, 18 undecided

@slot = external global ptr

declare void @unknown()
declare void @take(ptr)
declare i8 @give()
declare void @forward(...)

define void @calls_unknown() {
  call void @unknown()
  ret void
}
define i8 @reads_null() null_pointer_is_valid {
  %v = load i8, ptr null
  ret i8 %v
}
define void @clears(ptr %p) {
  store i8 0, ptr %p
  ret void
}

define void @src_sret(ptr sret(i32) %p) {
  ret void
}
define void @tgt_sret(ptr %p) {
  ret void
}

define void @src_swiftself(ptr %p) {
  call void @take(ptr swiftself %p)
  ret void
}
define void @tgt_swiftself(ptr %p) {
  call void @take(ptr %p)
  ret void
}

define i8 @src_extended_result() {
  %r = call i8 @give()
  ret i8 %r
}
define i8 @tgt_extended_result() {
  %r = call signext i8 @give()
  ret i8 %r
}

define i8 @src_byval_parameter(ptr byval(i8) align 1 %p) {
  %v = load i8, ptr %p, align 1
  ret i8 %v
}
define i8 @tgt_byval_parameter(ptr byval(i8) align 64 %p) {
  %v = load i8, ptr %p, align 64
  ret i8 %v
}

define void @src_byval_argument(ptr %p) {
  call void @take(ptr byval(i8) align 1 %p)
  ret void
}
define void @tgt_byval_argument(ptr %p) {
  call void @take(ptr byval(i8) align 64 %p)
  ret void
}

define void @src_prologue() {
  ret void
}
define void @tgt_prologue() prologue i8 204 {
  ret void
}

define void @src_forwarded_arguments(...) {
  musttail call void (...) @forward(...)
  ret void
}
define void @tgt_forwarded_arguments(...) {
  tail call void (...) @forward()
  ret void
}

define float @src_fast_math(float %x) "no-nans-fp-math"="true" {
  ret float %x
}
define float @tgt_fast_math(float %x) "no-nans-fp-math"="true" "no-infs-fp-math"="true" {
  ret float %x
}

define i8 @src_tail_intrinsic() {
  %a = alloca i8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 1, i1 false)
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_tail_intrinsic() {
  %a = alloca i8
  tail call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 1, i1 false)
  %v = load i8, ptr %a
  ret i8 %v
}

define i8 @src_tail_body() {
  ret i8 0
}
define i8 @tgt_tail_body() {
  %a = alloca i8
  tail call void @clears(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}

define i8 @src_null_in_callee() {
  %v = call i8 @reads_null()
  ret i8 %v
}
define i8 @tgt_null_in_callee() {
  unreachable
}

define void @src_nosync_call() {
  call void @calls_unknown()
  ret void
}
define void @tgt_nosync_call() {
  call void @calls_unknown() nosync
  ret void
}

define void @src_nosync_volatile(ptr %p) {
  store volatile i8 0, ptr %p
  ret void
}
define void @tgt_nosync_volatile(ptr %p) nosync {
  store volatile i8 0, ptr %p
  ret void
}

define void @src_mustprogress() {
  call void @unknown()
  ret void
}
define void @tgt_mustprogress() mustprogress {
  call void @unknown()
  ret void
}

define void @src_nofree(ptr %p) {
  call void @take(ptr %p)
  ret void
}
define void @tgt_nofree(ptr nofree %p) {
  call void @take(ptr %p)
  ret void
}

define i1 @src_compared(ptr %p, ptr %q) {
  %r = icmp ult ptr %p, %q
  ret i1 %r
}
define i1 @tgt_compared(ptr captures(none) %p, ptr %q) {
  %r = icmp ult ptr %p, %q
  ret i1 %r
}

define void @src_copied(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @slot, ptr %a, i64 8, i1 false)
  ret void
}
define void @tgt_copied(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @slot, ptr %a, i64 8, i1 false)
  ret void
}

define i8 @src_other_scope(ptr %p, ptr %q) {
  store i8 0, ptr %q, !noalias !{!1}
  %v = load i8, ptr %p, !alias.scope !{!2}
  ret i8 %v
}
define i8 @tgt_other_scope(ptr %p, ptr %q) {
  store i8 0, ptr %q, !noalias !{!1}
  %v = load i8, ptr %p, !alias.scope !{!1}
  ret i8 %v
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
