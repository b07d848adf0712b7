; A thread-local address that is computed before a suspension is that of the first thread. As a constant, it would be
; taken anew by its use, on the thread that resumes.
; RUN: opt -passes=instsimplify -verify-each -S %s | FileCheck %s
; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; RUN: opt -passes=early-cse -verify-each -S %s | FileCheck %s
; RUN: opt -passes=gvn -verify-each -S %s | FileCheck %s

@mine = thread_local global [4 x i32] zeroinitializer

; CHECK-LABEL: @task(
; CHECK: call i8 @llvm.coro.suspend
; CHECK-NEXT: call void @use(ptr {{(nonnull )?}}%{{[a-z0-9]+}}, ptr {{(nonnull )?}}%same)
define void @task() presplitcoroutine {
  %second = getelementptr i32, ptr @mine, i64 1
  %same = call ptr @identity(ptr @mine)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @use(ptr %second, ptr %same)
  ret void
}

; CHECK-LABEL: @one_thread(
; CHECK-NEXT: call void @use(ptr {{.*}}getelementptr {{.*}}@mine
define void @one_thread() {
  %second = getelementptr i32, ptr @mine, i64 1
  call void @use(ptr %second, ptr null)
  ret void
}

declare ptr @identity(ptr returned)
declare void @use(ptr, ptr)
