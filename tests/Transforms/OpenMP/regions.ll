; RUN: opt -passes=openmp-opt -pass-remarks=openmp -S %s 2>&1 | FileCheck %s
; RUN: opt -O2 -S %s | FileCheck %s --check-prefix=INFERRED

; CHECK: remark: {{.*}}Removing parallel region with no side-effects.

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare void @__kmpc_push_num_threads(ptr, i32, i32)
declare void @__kmpc_push_num_threads_strict(ptr, i32, i32, i32, ptr)
declare i32 @omp_get_thread_num()
declare void @reads() memory(read) willreturn nounwind
declare void @writes() memory(write) willreturn nounwind
declare void @endless() memory(read) nounwind

; The clause goes with its region, and does not pass to the next.
; CHECK-LABEL: define void @idle(
; CHECK-NEXT: ptr @writes)
; CHECK-NEXT: ptr @endless)
define void @idle() {
  call void @__kmpc_push_num_threads(ptr null, i32 0, i32 2)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @reads)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @writes)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @endless)
  ret void
}

; CHECK-LABEL: define void @clause_elsewhere(
; CHECK: ptr @reads)
define void @clause_elsewhere() {
  call void @__kmpc_push_num_threads(ptr null, i32 0, i32 2)
  br label %region
region:
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @reads)
  ret void
}

; CHECK-LABEL: define void @unknown_clause(
; CHECK: ptr @reads)
define void @unknown_clause() {
  call void @__kmpc_push_num_threads_strict(ptr null, i32 0, i32 2, i32 0, ptr null)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @reads)
  ret void
}

; INFERRED-LABEL: define void @inferred(
; INFERRED-NEXT: ret void
define void @inferred() {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @body)
  ret void
}

define internal void @body(ptr %thread, ptr %bound) {
  %unused = call i32 @omp_get_thread_num()
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp", i32 51}
