; None of these rewrites is right: it matters through which pointer, and with which tag, memory is reached.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 0 refuted, 9 undecided

target datalayout = "p:16:16"

declare i8 @read(ptr) memory(argmem: read)
declare void @write()
declare void @write_to(ptr) memory(argmem: write)

define void @src_speculated(ptr noalias dereferenceable(1) %p) {
  call void @write()
  ret void
}
define void @tgt_speculated(ptr noalias dereferenceable(1) %p) {
  %v = load i8, ptr %p
  call void @write()
  ret void
}

define void @src_speculated_beside(ptr noalias %p, ptr dereferenceable(1) %q) {
  call void @write_to(ptr %p)
  ret void
}
define void @tgt_speculated_beside(ptr noalias %p, ptr dereferenceable(1) %q) {
  %v = load i8, ptr %q
  call void @write_to(ptr %p)
  ret void
}

define void @src_initialized_otherwise(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  store i8 1, ptr %q
  store i8 1, ptr %p
  ret void
}
define void @tgt_initialized_otherwise(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  store i8 1, ptr %q
  %same = icmp eq ptr %p, %q
  br i1 %same, label %end, label %store
store:
  store i8 1, ptr %p
  br label %end
end:
  ret void
}

define i8 @src_read_before_initialized(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %same)
  store i8 1, ptr %q
  store i8 1, ptr %p
  ret i8 1
}
define i8 @tgt_read_before_initialized(ptr noundef initializes((0, 1)) %p, ptr noundef %q) {
  store i8 1, ptr %q
  %v = load i8, ptr %p
  store i8 1, ptr %p
  ret i8 %v
}

define void @src_copied_before_initialized(ptr noundef initializes((0, 1)) %p, ptr noundef noalias %q, ptr noundef %r) {
  %same = icmp eq ptr %p, %r
  call void @llvm.assume(i1 %same)
  call void @llvm.memcpy(ptr %q, ptr %r, i16 1, i1 false)
  store i8 0, ptr %p
  ret void
}
define void @tgt_copied_before_initialized(ptr noundef initializes((0, 1)) %p, ptr noundef noalias %q, ptr noundef %r) {
  call void @llvm.memcpy(ptr %q, ptr %p, i16 1, i1 false)
  store i8 0, ptr %p
  ret void
}

define i8 @src_read_by_callee(ptr dereferenceable(1) initializes((0, 1)) %p, ptr dereferenceable(1) %q) {
  %same = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %same)
  %v = call i8 @read(ptr %q)
  store i8 0, ptr %p
  ret i8 %v
}
define i8 @tgt_read_by_callee(ptr dereferenceable(1) initializes((0, 1)) %p, ptr dereferenceable(1) %q) {
  %v = call i8 @read(ptr %p)
  store i8 0, ptr %p
  ret i8 %v
}

; Tags under two roots may alias, and siblings under one may not.
define void @src_merged_roots(ptr %p, ptr %q) {
  store i8 1, ptr %p, !tbaa !3
  store i8 2, ptr %q, !tbaa !5
  ret void
}
define void @tgt_merged_roots(ptr %p, ptr %q) {
  store i8 1, ptr %p, !tbaa !3
  store i8 2, ptr %q, !tbaa !7
  ret void
}

define i16 @src_captures_provenance(ptr captures(address) %p) {
  %a = ptrtoaddr ptr %p to i16
  ret i16 %a
}
define i16 @tgt_captures_provenance(ptr captures(address) %p) {
  %a = ptrtoint ptr %p to i16
  ret i16 %a
}

define i16 @src_hides_provenance(ptr %p) {
  %a = ptrtoint ptr %p to i16
  ret i16 %a
}
define i16 @tgt_hides_provenance(ptr %p) {
  %a = ptrtoaddr ptr %p to i16
  ret i16 %a
}

!0 = distinct !{!0}
!1 = distinct !{!1}
!2 = !{!"a", !0, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"b", !1, i64 0}
!5 = !{!4, !4, i64 0}
!6 = !{!"b", !0, i64 0}
!7 = !{!6, !6, i64 0}
