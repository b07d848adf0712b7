; Each old function is defined on the inputs for which the new one is wrong. No proof may leave those out.
; RUN: not lithe prove -v --timeout=0 --work=200 %s | FileCheck %s
; CHECK-NOT: is proved
; CHECK: {{^}}0 proved,

declare ptr @malloc(i64)
declare i8 @identity(i8) memory(none) nounwind willreturn
declare void @exit_if_zero(i8)

; The callee's answer follows the number that freeze has chosen.
define i8 @src_guarded_by_a_result() {
  %n = freeze i8 poison
  %again = call i8 @identity(i8 %n)
  %same = icmp eq i8 %again, %n
  call void @llvm.assume(i1 %same)
  ret i8 0
}
define i8 @tgt_guarded_by_a_result() {
  ret i8 1
}

define i8 @src_guarded_by_an_exit() {
  %n = freeze i8 poison
  call void @exit_if_zero(i8 %n)
  %r = udiv i8 0, %n
  ret i8 %r
}
define i8 @tgt_guarded_by_an_exit() {
  call void @exit_if_zero(i8 5)
  ret i8 1
}

; Three objects of such a size do not fit, so an allocation fails.
define i1 @src_no_room(i64 noundef %n) {
  %a = call ptr @malloc(i64 %n)
  %b = call ptr @malloc(i64 %n)
  %c = call ptr @malloc(i64 %n)
  %same = icmp eq ptr %a, %b
  ret i1 false
}
define i1 @tgt_no_room(i64 noundef %n) {
  %huge = icmp eq i64 %n, u0x7FFFFFFFFFFFFFF0
  ret i1 %huge
}

; Only the callee mentions the address space in which null is valid.
define i8 @reads_null() {
  %v = load i8, ptr addrspace(1) null
  ret i8 0
}
define i8 @src_space_of_a_callee() {
  %r = call i8 @reads_null()
  ret i8 %r
}
define i8 @tgt_space_of_a_callee() {
  ret i8 1
}
