; A byte in the ranges of initializes is poison until it is written through the parameter. That the old function reads
; a byte outside them does not excuse reading it.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 0 refuted, 1 undecided

define i8 @src(ptr noundef initializes((0, 1)) dereferenceable(2) %p, ptr noundef %q) {
  %same = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %same)
  store i8 0, ptr %q
  %next = getelementptr i8, ptr %p, i64 1
  %outside = load i8, ptr %next
  store i8 0, ptr %p
  ret i8 %outside
}
define i8 @tgt(ptr noundef initializes((0, 1)) dereferenceable(2) %p, ptr noundef %q) {
  store i8 0, ptr %q
  %next = getelementptr i8, ptr %p, i64 1
  %outside = load i8, ptr %next
  %inside = load i8, ptr %p
  store i8 0, ptr %p
  %r = or i8 %outside, %inside
  ret i8 %r
}
