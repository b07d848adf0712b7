; Right rewrites of loads, stores and pointers.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}27 proved, 0 refuted, 0 undecided

@x = global i32 0
@y = global i32 0
@text = constant [4 x i8] c"abcd"
@name = constant ptr @text
@pairs = constant [2 x {i8, i16}] [{i8, i16} {i8 1, i16 2}, {i8, i16} {i8 3, i16 4}]
@same = alias i32, ptr @x

declare void @unknown()

define i8 @src_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

define i32 @src_globals() {
  store i32 1, ptr @x
  store i32 2, ptr @y
  %r = load i32, ptr @same
  ret i32 %r
}
define i32 @tgt_globals() {
  store i32 2, ptr @y
  store i32 1, ptr @x
  ret i32 1
}

define void @src_overwritten(ptr %p) {
  store i8 1, ptr %p
  store i16 2, ptr %p
  ret void
}
define void @tgt_overwritten(ptr %p) {
  store i16 2, ptr %p
  ret void
}

define i8 @src_bytes(i32 %v) {
  %slot = alloca i32
  store i32 %v, ptr %slot
  %at = getelementptr inbounds i8, ptr %slot, i64 1
  %r = load i8, ptr %at
  ret i8 %r
}
define i8 @tgt_bytes(i32 %v) {
  %s = lshr i32 %v, 8
  %r = trunc i32 %s to i8
  ret i8 %r
}

define i8 @src_promoted(i1 %c, i8 %x, i8 %y) {
  %slot = alloca i8
  store i8 %y, ptr %slot
  br i1 %c, label %a, label %b
a:
  store i8 %x, ptr %slot
  br label %b
b:
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_promoted(i1 %c, i8 %x, i8 %y) {
  %r = select i1 %c, i8 %x, i8 %y
  ret i8 %r
}

define i16 @src_stored_aggregate({i8, i16} %v) {
  %slot = alloca {i8, i16}
  store {i8, i16} %v, ptr %slot
  %at = getelementptr {i8, i16}, ptr %slot, i32 0, i32 1
  %r = load i16, ptr %at
  ret i16 %r
}
define i16 @tgt_stored_aggregate({i8, i16} %v) {
  %r = extractvalue {i8, i16} %v, 1
  ret i16 %r
}

define i8 @src_table(i64 %i) {
  %p = load ptr, ptr @name
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  %r = load i8, ptr %at
  ret i8 %r
}
define i8 @tgt_table(i64 %i) {
  %t = trunc i64 %i to i8
  %r = add i8 %t, 97
  ret i8 %r
}

define i16 @src_field() {
  %r = load i16, ptr getelementptr (i8, ptr @pairs, i64 6)
  ret i16 %r
}
define i16 @tgt_field() {
  ret i16 4
}

define i8 @src_speculated(i1 %c, ptr dereferenceable(1) %p) {
  br i1 %c, label %a, label %b
a:
  %v = load i8, ptr %p
  ret i8 %v
b:
  ret i8 0
}
define i8 @tgt_speculated(i1 %c, ptr dereferenceable(1) %p) {
  %v = load i8, ptr %p
  %r = select i1 %c, i8 %v, i8 0
  ret i8 %r
}

; If the condition is undef, so is the pointer, even where both have one address.
define i8 @src_chosen_address(i1 %c, ptr dereferenceable(1) %p, ptr dereferenceable(1) %q) {
  %at = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %at
  ret i8 %r
}
define i8 @tgt_chosen_address(i1 %c, ptr dereferenceable(1) %p, ptr dereferenceable(1) %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %r = select i1 %c, i8 %a, i8 %b
  ret i8 %r
}

define i32 @src_assumed(ptr %p, ptr %q) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 4, i64 8), "nonnull"(ptr %q), "dereferenceable"(ptr %q, i64 1), "noundef"(ptr %p) ]
  %r = load i32, ptr %p, align 1
  ret i32 %r
}
define i32 @tgt_assumed(ptr %p, ptr %q) {
  %unused = load i8, ptr %q
  %r = load i32, ptr %p, align 4
  ret i32 %r
}

define i1 @src_inbounds_is_not_null(ptr %p) {
  %q = getelementptr inbounds i32, ptr %p, i64 1
  %r = icmp eq ptr %q, null
  ret i1 %r
}
define i1 @tgt_inbounds_is_not_null(ptr %p) {
  ret i1 false
}

define i1 @src_nuw_grows(ptr noundef %p, i64 %i) {
  %q = getelementptr nuw i16, ptr %p, i64 %i
  %r = icmp uge ptr %q, %p
  ret i1 %r
}
define i1 @tgt_nuw_grows(ptr noundef %p, i64 %i) {
  ret i1 true
}

define i1 @src_locals_differ(ptr %p) {
  %a = alloca i8
  %b = alloca i8
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_locals_differ(ptr %p) {
  ret i1 false
}

define i1 @src_globals_differ() {
  %r = icmp eq ptr @x, @y
  ret i1 %r
}
define i1 @tgt_globals_differ() {
  ret i1 false
}

define i64 @src_masked_pointer(ptr %p) {
  %m = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8)
  %a = ptrtoint ptr %m to i64
  %r = and i64 %a, 7
  ret i64 %r
}
define i64 @tgt_masked_pointer(ptr %p) {
  ret i64 0
}

define i64 @src_address_round_trip(i64 %a) {
  %p = inttoptr i64 %a to ptr
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
define i64 @tgt_address_round_trip(i64 %a) {
  ret i64 %a
}

define i1 @src_same_cast(ptr noundef %p) {
  %a = addrspacecast ptr %p to ptr addrspace(1)
  %b = addrspacecast ptr %p to ptr addrspace(1)
  %r = icmp eq ptr addrspace(1) %a, %b
  ret i1 %r
}
define i1 @tgt_same_cast(ptr noundef %p) {
  ret i1 true
}

define i8 @src_dead_slot() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i8 1, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_dead_slot() {
  ret i8 poison
}

define i8 @src_variable_size(i8 %n) {
  %slot = alloca i8, i8 %n
  store i8 7, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}
define i8 @tgt_variable_size(i8 %n) {
  ret i8 7
}

define i8 @src_set(ptr %p, i64 %n) {
  %m = or i64 %n, 1
  call void @llvm.memset.p0.i64(ptr %p, i8 5, i64 %m, i1 false)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_set(ptr %p, i64 %n) {
  %m = or i64 %n, 1
  call void @llvm.memset.p0.i64(ptr %p, i8 5, i64 %m, i1 false)
  ret i8 5
}

define void @src_copy_to_move(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 32, i1 false)
  ret void
}
define void @tgt_copy_to_move(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 32, i1 false)
  ret void
}

define i1 @src_metadata(ptr %p, ptr %q) {
  %v = load i8, ptr %p, !range !0, !tbaa !3
  %w = load ptr, ptr %q, !nonnull !1, !align !2
  %a = icmp ult i8 %v, 2
  %b = icmp ne ptr %w, null
  %r = and i1 %a, %b
  ret i1 %r
}
define i1 @tgt_metadata(ptr %p, ptr %q) {
  %v = load i8, ptr %p, !tbaa !3
  ret i1 true
}

define i8 @src_volatile(ptr %p) {
  store volatile i8 1, ptr %p
  %v = load volatile i8, ptr %p
  %r = add i8 %v, 0
  ret i8 %r
}
define i8 @tgt_volatile(ptr %p) {
  store volatile i8 1, ptr %p
  %v = load volatile i8, ptr %p
  ret i8 %v
}

define i8 @src_own_copy(ptr byval(i8) %p) {
  %r = load i8, ptr %p
  store i8 0, ptr %p
  ret i8 %r
}
define i8 @tgt_own_copy(ptr byval(i8) %p) {
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @src_inferred(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_inferred(ptr readonly captures(none) %p) memory(argmem: read) nounwind willreturn nofree {
  %r = load i8, ptr %p
  ret i8 %r
}

!0 = !{i8 0, i8 2}
!1 = !{}
!2 = !{i64 4}
!3 = !{!4, !4, i64 0}
!4 = !{!"char", !5, i64 0}
!5 = !{!"root"}

define void @src_stored_back() {
  call void @unknown()
  %v = load i8, ptr @x
  store i8 %v, ptr @x
  ret void
}
define void @tgt_stored_back() {
  call void @unknown()
  ret void
}
