; Other threads, devices and callees see more than the values that a run leaves behind.
; RUN: not lithe prove -v --timeout=0 --work=5000 %s | FileCheck %s

@shared = external global i8

declare void @unlock() memory(read, inaccessiblemem: readwrite)
declare void @spin() memory(none) nounwind
declare i8 @pure(i8) memory(none) nounwind willreturn
declare i8 @get() memory(target_mem0: read) nounwind willreturn
declare void @set() memory(target_mem0: write) nounwind willreturn

; CHECK-DAG: @src_store_after_unlock is undecided
define void @src_store_after_unlock() {
  store i8 1, ptr @shared
  call void @unlock()
  ret void
}
define void @tgt_store_after_unlock() {
  store i8 1, ptr @shared
  call void @unlock()
  store i8 1, ptr @shared
  ret void
}

; CHECK-DAG: @src_store_before_spin is undecided: it may depend on a new store that other threads can see
define void @src_store_before_spin() {
  call void @spin()
  store i8 1, ptr @shared
  ret void
}
define void @tgt_store_before_spin() {
  store i8 1, ptr @shared
  call void @spin()
  ret void
}

; A device may answer at an address where no object is.
; CHECK-DAG: @src_volatile_at_null is undecided
define i8 @src_volatile_at_null() {
  store volatile i8 0, ptr null
  ret i8 1
}
define i8 @tgt_volatile_at_null() {
  store volatile i8 0, ptr null
  ret i8 2
}

; CHECK-DAG: @src_volatile_is_not_dereferenceable is undecided
define i8 @src_volatile_is_not_dereferenceable(ptr noundef %p) {
  %r = load volatile i8, ptr %p
  ret i8 %r
}
define i8 @tgt_volatile_is_not_dereferenceable(ptr noundef %p) {
  %r = load volatile i8, ptr %p
  %extra = load i8, ptr %p
  ret i8 %r
}

; CHECK-DAG: @src_target_memory is undecided
define i8 @src_target_memory() {
  call void @set()
  %r = call i8 @get()
  ret i8 %r
}
define i8 @tgt_target_memory() {
  %r = call i8 @get()
  call void @set()
  ret i8 %r
}

; Whoever reads the byte twice may get two numbers.
; CHECK-DAG: @src_freeze_before_a_store is undecided
define void @src_freeze_before_a_store() {
  %bit = and i8 undef, 1
  %frozen = freeze i8 %bit
  store i8 %frozen, ptr @shared
  ret void
}
define void @tgt_freeze_before_a_store() {
  %bit = and i8 undef, 1
  store i8 %bit, ptr @shared
  ret void
}

; CHECK-DAG: @src_freeze_before_a_pure_call is undecided
define i8 @src_freeze_before_a_pure_call() {
  %frozen = freeze i8 undef
  %r = call i8 @pure(i8 %frozen)
  ret i8 %r
}
define i8 @tgt_freeze_before_a_pure_call() {
  %r = call i8 @pure(i8 undef)
  ret i8 %r
}
