; RUN: opt -passes=openmp-opt -S %s | FileCheck %s
; RUN: opt -passes=openmp-opt-cgscc -pass-remarks=openmp -S %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK
; RUN: FileCheck %s < %t

@place = constant [24 x i8] zeroinitializer
declare i32 @__kmpc_global_thread_num(ptr)
declare i32 @omp_get_level()
declare i32 @omp_get_team_size(i32)
declare i64 @omp_in_parallel()
declare void @__kmpc_serialized_parallel(ptr, i32)
declare void @use(...)

; REMARK: OpenMP runtime call __kmpc_global_thread_num deduplicated.
; CHECK-LABEL: define void @branches(
; CHECK: %b = call i32 @__kmpc_global_thread_num(ptr @place)
; CHECK-NEXT: br i1 %c
; CHECK-NOT: @__kmpc
; CHECK-COUNT-2: @use(i32 %b)
define void @branches(i1 %c) {
  %own = alloca [24 x i8]
  br i1 %c, label %left, label %right
left:
  %a = call i32 @__kmpc_global_thread_num(ptr %own)
  call void (...) @use(i32 %a)
  ret void
right:
  %b = call i32 @__kmpc_global_thread_num(ptr @place)
  call void (...) @use(i32 %b)
  ret void
}

; CHECK-LABEL: define void @loop(
; CHECK-NEXT: %a = call i32 @omp_get_level()
; CHECK-NEXT: br label %loop
define void @loop(i1 %c) {
  br label %loop
loop:
  %a = call i32 @omp_get_level()
  call void (...) @use(i32 %a)
  br i1 %c, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: define void @arguments(
; CHECK: @use(i32 %a, i32 %b, i32 %a, i32 %d)
define void @arguments(i32 %n) {
  %a = call i32 @omp_get_team_size(i32 %n)
  %b = call i32 @omp_get_team_size(i32 1)
  %c = call i32 @omp_get_team_size(i32 %n)
  %d = call i32 @omp_get_team_size(i32 %a)
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

; A region that runs in place is one level deeper, on the same thread.
; CHECK-LABEL: define void @serialized(
; CHECK: @use(i32 %outside, i32 %inside, i32 %inside, i32 %thread)
define void @serialized() {
  %thread = call i32 @__kmpc_global_thread_num(ptr @place)
  %outside = call i32 @omp_get_level()
  call void @__kmpc_serialized_parallel(ptr @place, i32 %thread)
  %inside = call i32 @omp_get_level()
  call void (...) @use()
  %again = call i32 @omp_get_level()
  %same = call i32 @__kmpc_global_thread_num(ptr @place)
  call void (...) @use(i32 %outside, i32 %inside, i32 %again, i32 %same)
  ret void
}

; CHECK-LABEL: define void @coroutine(
; CHECK: @use(i32 %a, i32 %b)
define void @coroutine() presplitcoroutine {
  %a = call i32 @omp_get_level()
  call i8 @llvm.coro.suspend(token none, i1 false)
  %b = call i32 @omp_get_level()
  call void (...) @use(i32 %a, i32 %b)
  ret void
}

; CHECK-LABEL: define void @funclet(
; CHECK: catchpad
; CHECK-NEXT: catchret
define void @funclet(i1 %c) personality ptr @use {
  invoke void (...) @use() to label %end unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  catchret from %pad to label %loop
loop:
  %a = call i32 @omp_get_level()
  call void (...) @use(i32 %a)
  br i1 %c, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: define void @other_type(
; CHECK: @use(i64 %a, i64 %b)
define void @other_type() {
  %a = call i64 @omp_in_parallel()
  %b = call i64 @omp_in_parallel()
  call void (...) @use(i64 %a, i64 %b)
  ret void
}

; RUN: opt -passes=openmp-opt,openmp-opt-cgscc -openmp-opt-disable -S %s | FileCheck %s --check-prefix=KEPT
; KEPT: declare i32 @omp_get_level(){{$}}
; KEPT: @use(i32 %a, i32 %b, i32 %c, i32 %d)

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp", i32 51}
