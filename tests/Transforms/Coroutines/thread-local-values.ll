; A thread-local address that is chosen or stored before a suspension is that of the first thread, so the part must
; get it from the frame. One that is only accessed stays a constant.
; RUN: opt -O2 -verify-each -S %s | FileCheck %s
; RUN: opt -passes='coro-early,function(sroa,simplifycfg,instcombine,gvn),cgscc(coro-split)' -verify-each -S %s \
; RUN:   | FileCheck %s
; RUN: opt -passes=coro-split -verify-each -S %s | FileCheck %s

@mine = thread_local global [4 x i32] zeroinitializer
@count = thread_local global i32 0

; CHECK-LABEL: define {{.*}} @task.resume(
; CHECK-NOT: @mine
; CHECK: store i32 1, ptr @count
; CHECK-NOT: @mine
; CHECK: call void @use(
; CHECK-NOT: @mine
; CHECK: ret void
define ptr @task(ptr %memory) presplitcoroutine {
entry:
  %slot = alloca { ptr, <2 x ptr> }
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %wait
never:
  br label %wait
wait:
  %merged = phi ptr [ @mine, %entry ], [ null, %never ]
  %chosen = select i1 true, ptr getelementptr (i32, ptr @mine, i64 1), ptr null
  store { ptr, <2 x ptr> } { ptr @mine, <2 x ptr> <ptr null, ptr @mine> }, ptr %slot
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume ]
resume:
  store i32 1, ptr @count
  %stored = load ptr, ptr %slot
  call void @use(ptr %merged, ptr %chosen, ptr %stored)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

declare void @use(ptr, ptr, ptr)
