; Only host modules that were compiled with OpenMP are changed.
; RUN: split-file %s %t
; RUN: cat %t/code.ll %t/host.ll | opt -passes=openmp-opt,openmp-opt-cgscc -S | FileCheck %s --check-prefix=MERGED
; RUN: cat %t/code.ll %t/device.ll | opt -passes=openmp-opt,openmp-opt-cgscc -S | FileCheck %s --check-prefix=KEPT
; RUN: opt -passes=openmp-opt,openmp-opt-cgscc -S %t/code.ll | FileCheck %s --check-prefix=KEPT

; MERGED: add i32 %a, %a
; KEPT: add i32 %a, %b

;--- code.ll
declare i32 @omp_get_level()

define i32 @f() {
  %a = call i32 @omp_get_level()
  %b = call i32 @omp_get_level()
  %sum = add i32 %a, %b
  ret i32 %sum
}

;--- host.ll
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp", i32 51}

;--- device.ll
!llvm.module.flags = !{!0, !1}
!0 = !{i32 7, !"openmp", i32 51}
!1 = !{i32 7, !"openmp-device", i32 51}
