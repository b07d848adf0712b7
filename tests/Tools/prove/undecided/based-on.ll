; A pointer that comes from a callee, from memory or from an integer can be based on a parameter that has escaped.
; The old function then keeps its promises, and its behaviour counts.
; RUN: not lithe prove -v --timeout=0 --work=5000 %s | FileCheck %s

@slot = external global ptr

declare ptr @identity(ptr) memory(none) nounwind willreturn
declare ptr @other() memory(none) nounwind willreturn
declare void @keep(ptr) nofree
declare void @follow(ptr)

; CHECK-DAG: @src_noalias_through_a_call is undecided
define i8 @src_noalias_through_a_call(ptr noalias noundef %p) {
  %q = call ptr @identity(ptr %p)
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_noalias_through_a_call(ptr noalias noundef %p) {
  %q = call ptr @identity(ptr %p)
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; CHECK-DAG: @src_noalias_has_not_escaped is proved
define i8 @src_noalias_has_not_escaped(ptr noalias noundef %p) {
  %q = call ptr @other()
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_noalias_has_not_escaped(ptr noalias noundef %p) {
  %q = call ptr @other()
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; CHECK-DAG: @src_noalias_through_memory is undecided
define i8 @src_noalias_through_memory(ptr noalias noundef %p) {
  call void @keep(ptr %p)
  %q = load ptr, ptr @slot
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_noalias_through_memory(ptr noalias noundef %p) {
  call void @keep(ptr %p)
  %q = load ptr, ptr @slot
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; CHECK-DAG: @src_argmem_through_an_integer has changed its meaning (replayed in the interpreter)
define i8 @src_argmem_through_an_integer(ptr noundef %p) memory(argmem: readwrite) {
  %address = ptrtoint ptr %p to i64
  %q = inttoptr i64 %address to ptr
  store i8 1, ptr %q
  ret i8 1
}
define i8 @tgt_argmem_through_an_integer(ptr noundef %p) memory(argmem: readwrite) {
  ret i8 2
}

; The callee finds %p in the box.
; CHECK-DAG: @src_argmem_in_a_callee is undecided
define i8 @src_argmem_in_a_callee(ptr noundef %p) memory(argmem: readwrite) {
  %box = alloca ptr
  store ptr %p, ptr %box
  store i8 1, ptr %p
  call void @follow(ptr %box)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_argmem_in_a_callee(ptr noundef %p) memory(argmem: readwrite) {
  %box = alloca ptr
  store ptr %p, ptr %box
  store i8 1, ptr %p
  call void @follow(ptr %box)
  ret i8 1
}

; CHECK-DAG: @src_local_in_a_callee is undecided
define i8 @src_local_in_a_callee() memory(none) {
  %box = alloca ptr
  %local = alloca i8
  store ptr %local, ptr %box
  store i8 1, ptr %local
  call void @follow(ptr %box)
  %r = load i8, ptr %local
  ret i8 %r
}
define i8 @tgt_local_in_a_callee() memory(none) {
  %box = alloca ptr
  %local = alloca i8
  store ptr %local, ptr %box
  store i8 1, ptr %local
  call void @follow(ptr %box)
  ret i8 1
}

; A caller may use the argument in place of the result.
; CHECK-DAG: @src_returned_with_other_provenance is undecided
define ptr @src_returned_with_other_provenance(ptr noundef %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}
define ptr @tgt_returned_with_other_provenance(ptr noundef returned %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}

; CHECK-DAG: @src_returned_is_frozen is undecided
define i1 @src_returned_is_frozen(i1 %x) {
  %r = freeze i1 poison
  ret i1 %r
}
define i1 @tgt_returned_is_frozen(i1 returned %x) {
  %r = freeze i1 %x
  ret i1 %r
}

; CHECK-DAG: @src_readonly_in_a_box is undecided
define void @src_readonly_in_a_box(ptr %p) {
  %box = alloca ptr
  store ptr %p, ptr %box
  call void @follow(ptr %box)
  ret void
}
define void @tgt_readonly_in_a_box(ptr readonly %p) {
  %box = alloca ptr
  store ptr %p, ptr %box
  call void @follow(ptr %box)
  ret void
}
