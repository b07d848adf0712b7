; RUN: opt -passes=inline -S %s | FileCheck %s

declare void @barrier() convergent

define void @anchored() {
  %token = call token @llvm.experimental.convergence.anchor()
  call void @barrier() [ "convergencectrl"(token %token) ]
  ret void
}

; CHECK-LABEL: @has_no_convergent_call(
; CHECK-NEXT: call token @llvm.experimental.convergence.anchor()
define void @has_no_convergent_call() {
  call void @anchored()
  ret void
}

; One function cannot have convergent calls both with and without tokens.
; CHECK-LABEL: @has_one_without_a_token(
; CHECK: call void @anchored()
define void @has_one_without_a_token() {
  call void @barrier()
  call void @anchored()
  ret void
}
