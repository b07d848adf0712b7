; One malformed attachment in each function.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare void @f()

; CHECK: error: !fpmath must hold one positive float
define void @fpmath(float %x) {
  fneg float %x, !fpmath !{float -1.0}
  ret void
}

; CHECK: error: this attachment must be empty
define void @nonnull(ptr %p) {
  load ptr, ptr %p, !nonnull !{i8 1}
  ret void
}

; CHECK: error: this attachment must hold one i64
define void @size(ptr %p) {
  load ptr, ptr %p, !dereferenceable !{i32 1}
  ret void
}

; CHECK: error: !align must be a power of two
define void @align(ptr %p) {
  load ptr, ptr %p, !align !{i64 3}
  ret void
}

; CHECK: error: this instruction cannot have !invariant.group
define void @group() {
  fence acquire, !invariant.group !{}
  ret void
}

; CHECK: error: this instruction cannot have !nofree
define void @nofree(ptr %p) {
  load ptr, ptr %p, !nofree !{}
  ret void
}

; CHECK: error: an access group must be an empty distinct node
define void @access(ptr %p) {
  load i8, ptr %p, !llvm.access.group !{!{}}
  ret void
}

; CHECK: error: !annotation must hold strings
define void @annotation() {
  call void @f(), !annotation !{!{i8 1}}
  ret void
}

; CHECK: error: !mmra must be a pair of strings
define void @mmra() {
  fence acquire, !mmra !{!{!"alone"}}
  ret void
}

; CHECK: error: !captures must name parts of a pointer
define void @captures(ptr %p) {
  store ptr %p, ptr %p, !captures !{!"all"}
  ret void
}

; CHECK: error: a call stack must be a list of integers
define void @callsite() {
  call void @f(), !callsite !{}
  ret void
}

; CHECK: error: an allocation context must hold a call stack
define void @memprof() {
  call void @f(), !memprof !{!{!{i64 1}}}
  ret void
}

; CHECK: error: !callee_type must list generalized
define void @callee(ptr %p) {
  call void %p(), !callee_type !{!{i64 0, !"_ZTSFvE"}}
  ret void
}

; CHECK: error: !alloc_token must hold a string and an integer
define void @token() {
  call void @f(), !alloc_token !{!"T"}
  ret void
}

; CHECK: error: a scope must hold itself or a name
define void @scope(ptr %p) {
  load i8, ptr %p, !noalias !{!{i8 0, !{!"domain"}}}
  ret void
}

; CHECK: error: a domain must hold itself or a name
define void @domain(ptr %p) {
  load i8, ptr %p, !alias.scope !{!{!"scope", !{i8 0}}}
  ret void
}

; CHECK: error: a range cannot be empty or full
define void @spaces(ptr %p) {
  load i8, ptr %p, !noalias.addrspace !{i32 1, i32 1}
  ret void
}

; CHECK: error: only an instruction that can have branch weights
define void @unknown() {
  fence acquire, !prof !{!"unknown", !"pass"}
  ret void
}

; CHECK: error: a value profile must hold a kind
define void @values() {
  call void @f(), !prof !{!"VP", i32 0, i64 1, i64 2}
  ret void
}

; CHECK: error: branch weights must be integers
define void @weights(i1 %c) {
  select i1 %c, i8 0, i8 1, !prof !{!"branch_weights", !"expected", i32 1, !"many"}
  ret void
}

; CHECK: error: a TBAA tag must hold a base type
define void @no_offset(ptr %p) {
  load i8, ptr %p, !tbaa !{!1, !1, !1}
  ret void
}

; CHECK: error: the access type of a TBAA tag must be a scalar
define void @whole(ptr %p) {
  load i8, ptr %p, !tbaa !{!2, !2, i64 0}
  ret void
}

; CHECK: error: a TBAA tag can end only in an immutability flag
define void @flag(ptr %p) {
  load i8, ptr %p, !tbaa !{!1, !1, i64 0, i64 2}
  ret void
}

; CHECK: error: the offset of a TBAA tag must end at the start of a scalar
define void @inside(ptr %p) {
  load i8, ptr %p, !tbaa !{!2, !1, i64 5}
  ret void
}

; CHECK: error: the offsets of TBAA fields must have one type and rise
define void @falling(ptr %p) {
  load i8, ptr %p, !tbaa !{!{!"s", !1, i64 4, !1, i64 0}, !1, i64 4}
  ret void
}

; CHECK: error: no field of the TBAA type is at this offset
define void @gap(ptr %p) {
  load i8, ptr %p, !tbaa !{!{!"s", !1, i64 4, !1, i64 8}, !1, i64 0}
  ret void
}

; CHECK: error: a TBAA tag in the new format needs a size
define void @sized(ptr %p) {
  load i8, ptr %p, !tbaa !{!3, !3, i64 0}
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
!3 = !{!0, i64 4, !"int"}
