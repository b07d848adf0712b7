; None of these rewrites is right: each changes what a byval argument passes.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 0 refuted, 4 undecided

declare void @take(ptr)

define void @src_flag() {
  %a = alloca i1
  store i1 true, ptr %a
  call void @take(ptr byval(i1) %a)
  ret void
}
define void @tgt_flag() {
  %a = alloca i1
  store i1 false, ptr %a
  call void @take(ptr byval(i1) %a)
  ret void
}

; The callee may read the one byte of the field that is not poison.
define void @src_part_of_a_field() {
  %a = alloca { i32, ptr }
  store { i32, ptr } poison, ptr %a
  store i8 1, ptr %a
  call void @take(ptr byval({ i32, ptr }) %a)
  ret void
}
define void @tgt_part_of_a_field() {
  %a = alloca { i32, ptr }
  store { i32, ptr } poison, ptr %a
  store i8 2, ptr %a
  call void @take(ptr byval({ i32, ptr }) %a)
  ret void
}

define void @src_provenance(ptr noundef %p, ptr noundef %q) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @take(ptr byval([8 x i8]) %a)
  ret void
}
define void @tgt_provenance(ptr noundef %p, ptr noundef %q) {
  %a = alloca ptr
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  store ptr %r, ptr %a
  call void @take(ptr byval([8 x i8]) %a)
  ret void
}

; The alignment is a promise about the pointer too.
define void @src_misaligned(ptr %p) {
  %a = alloca i16, align 2
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 2, i1 false)
  call void @take(ptr byval(i16) align 2 %a)
  ret void
}
define void @tgt_misaligned(ptr %p) {
  call void @take(ptr byval(i16) align 2 %p)
  ret void
}
