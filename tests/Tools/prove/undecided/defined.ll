; None of these rewrites is right: the old function is defined, and not poison, where it may seem not to be.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 2 refuted, 7 undecided

@g = external global i8

declare ptr @__errno_location() memory(none) nounwind willreturn
declare void @unknown()
declare void @use(ptr)

; A function that only writes may read back what it has written.
define i8 @src_read_back(ptr writeonly %p) {
  store i8 1, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_read_back(ptr writeonly %p) {
  store i8 1, ptr %p
  ret i8 2
}

define i8 @src_global_read_back() memory(write) {
  store i8 1, ptr @g
  %v = load i8, ptr @g
  ret i8 %v
}
define i8 @tgt_global_read_back() memory(write) {
  store i8 1, ptr @g
  ret i8 2
}

define void @src_callee_reads_back() memory(write) {
  store i8 1, ptr @g
  call void @unknown() nounwind
  store i8 0, ptr @g
  ret void
}
define void @tgt_callee_reads_back() memory(write) {
  store i8 2, ptr @g
  call void @unknown() nounwind
  store i8 0, ptr @g
  ret void
}

define void @src_callee_reads_argument_back(ptr %p) memory(argmem: write) {
  store i8 1, ptr %p
  call void @use(ptr %p) nounwind
  store i8 0, ptr %p
  ret void
}
define void @tgt_callee_reads_argument_back(ptr %p) memory(argmem: write) {
  store i8 2, ptr %p
  call void @use(ptr %p) nounwind
  store i8 0, ptr %p
  ret void
}

define void @src_errno() memory(errnomem: write) {
  %p = call ptr @__errno_location()
  store i32 33, ptr %p
  ret void
}
define void @tgt_errno() memory(errnomem: write) {
  ret void
}

; Poison in one lane leaves the others alone.
define i1 @src_stored_lanes() {
  %a = alloca <8 x i1>
  store <8 x i1> <i1 poison, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1>, ptr %a
  %v = load <8 x i1>, ptr %a
  %r = extractelement <8 x i1> %v, i32 1
  ret i1 %r
}
define i1 @tgt_stored_lanes() {
  ret i1 0
}

define void @src_lanes_left_behind(ptr %p) {
  store <2 x i4> <i4 poison, i4 1>, ptr %p
  ret void
}
define void @tgt_lanes_left_behind(ptr %p) {
  store <2 x i4> <i4 poison, i4 2>, ptr %p
  ret void
}

define i1 @src_loaded_lanes() {
  %a = alloca <16 x i1>
  store <2 x i8> <i8 -1, i8 poison>, ptr %a
  %v = load <16 x i1>, ptr %a
  %r = extractelement <16 x i1> %v, i32 1
  ret i1 %r
}
define i1 @tgt_loaded_lanes() {
  ret i1 0
}

; Only the other seven bits are unspecified.
define i8 @src_bit_in_a_byte() {
  %a = alloca i8
  store i1 true, ptr %a
  %v = load i8, ptr %a
  %r = and i8 %v, 1
  ret i8 %r
}
define i8 @tgt_bit_in_a_byte() {
  ret i8 0
}
