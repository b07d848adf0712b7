; RUN: opt -passes=openmp-opt -S %s | FileCheck %s

; CHECK: Function Attrs: nosync nounwind willreturn memory(inaccessiblemem: read)
; CHECK-NEXT: declare i32 @omp_get_level()
declare i32 @omp_get_level()

; CHECK: Function Attrs: nosync nounwind willreturn memory(inaccessiblemem: readwrite)
; CHECK-NEXT: declare void @omp_set_dynamic(i32)
declare void @omp_set_dynamic(i32)

; CHECK: Function Attrs: nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
; CHECK-NEXT: @__kmpc_for_static_init_8(ptr readonly, i32, i32, ptr captures(none), ptr captures(none),
declare void @__kmpc_for_static_init_8(ptr, i32, i32, ptr, ptr, ptr, ptr, i64, i64)

; Nothing may move across a barrier, or a reading of the clock.
; CHECK: Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare void @__kmpc_barrier(ptr, i32)
declare void @__kmpc_barrier(ptr, i32)
; CHECK: Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare double @omp_get_wtime()
declare double @omp_get_wtime()

; These are the program's own.
; CHECK: declare void @omp_get_dynamic(){{$}}
declare void @omp_get_dynamic()
; CHECK: define i32 @omp_in_parallel() {
define i32 @omp_in_parallel() {
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp", i32 51}
