; RUN: opt -passes=openmp-opt -S %s | FileCheck %s

declare i32 @omp_get_max_threads()
declare i32 @omp_get_dynamic()
declare i32 @omp_get_nested()
declare void @omp_set_num_threads(i32)
declare void @omp_set_dynamic(i32)
declare void @omp_set_max_active_levels(i32)
declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare void @unknown()
declare void @use(...) memory(write, inaccessiblemem: none)

; A region's threads have variables of their own.
; CHECK-LABEL: define void @set_then_get(
; CHECK: @use(i32 4, i32 0)
define void @set_then_get() {
  call void @omp_set_num_threads(i32 4)
  call void @omp_set_dynamic(i32 0)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 0, ptr @unknown)
  %threads = call i32 @omp_get_max_threads()
  %dynamic = call i32 @omp_get_dynamic()
  call void (...) @use(i32 %threads, i32 %dynamic)
  ret void
}

; A runtime may ignore or limit these values.
; CHECK-LABEL: define void @not_read_back(
; CHECK: @use(i32 %none, i32 %many, i32 %any, i32 %dynamic)
define void @not_read_back(i32 %n) {
  call void @omp_set_num_threads(i32 0)
  %none = call i32 @omp_get_max_threads()
  call void @omp_set_num_threads(i32 2000000000)
  %many = call i32 @omp_get_max_threads()
  call void @omp_set_num_threads(i32 %n)
  %any = call i32 @omp_get_max_threads()
  call void @omp_set_dynamic(i32 1)
  %dynamic = call i32 @omp_get_dynamic()
  call void (...) @use(i32 %none, i32 %many, i32 %any, i32 %dynamic)
  ret void
}

; CHECK-LABEL: define void @get_twice(
; CHECK: @use(i32 %a, i32 %a, i32 %c, i32 %d)
define void @get_twice() {
  %a = call i32 @omp_get_nested()
  call void (...) @use()
  %b = call i32 @omp_get_nested()
  call void @omp_set_max_active_levels(i32 2)
  %c = call i32 @omp_get_nested()
  call void @unknown()
  %d = call i32 @omp_get_nested()
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

; CHECK-LABEL: define void @paths(
; CHECK: @use(i32 %differs, i32 0)
; CHECK: @use(i32 %in_loop)
define void @paths(i1 %c) {
  call void @omp_set_num_threads(i32 4)
  call void @omp_set_dynamic(i32 0)
  br i1 %c, label %more, label %join
more:
  call void @omp_set_num_threads(i32 8)
  br label %join
join:
  %differs = call i32 @omp_get_max_threads()
  %agrees = call i32 @omp_get_dynamic()
  call void (...) @use(i32 %differs, i32 %agrees)
  br label %loop
loop:
  %in_loop = call i32 @omp_get_dynamic()
  call void (...) @use(i32 %in_loop)
  call void @unknown()
  br label %loop
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp", i32 51}
