; RUN: opt -passes=instsimplify -S %s | FileCheck %s
; RUN: opt -passes=correlated-propagation,instsimplify -S %s | FileCheck %s

; For a callee with null_pointer_is_valid, dereferenceable does not exclude null.
declare dereferenceable(4) ptr @lenient(ptr dereferenceable(4)) null_pointer_is_valid
declare dereferenceable(4) ptr @strict(ptr dereferenceable(4))

; CHECK-LABEL: @of_lenient(
; CHECK: icmp eq ptr %p, null
; CHECK: icmp eq ptr %r, null
define i1 @of_lenient(ptr %p) {
  %r = call ptr @lenient(ptr %p)
  br label %after
after:
  %a = icmp eq ptr %p, null
  %b = icmp eq ptr %r, null
  %either = or i1 %a, %b
  ret i1 %either
}

; CHECK-LABEL: @of_strict(
; CHECK: ret i1 false
define i1 @of_strict(ptr %p) {
  %r = call ptr @strict(ptr %p)
  br label %after
after:
  %a = icmp eq ptr %p, null
  %b = icmp eq ptr %r, null
  %either = or i1 %a, %b
  ret i1 %either
}
