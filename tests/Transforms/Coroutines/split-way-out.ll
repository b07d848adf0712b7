; %kept is alive while the coroutine is suspended, so also on the way out, where %scratch starts a life.
; RUN: opt -passes='coro-early,cgscc(coro-split)' -verify-each -S %s | FileCheck %s

declare ptr @malloc(i64)
declare void @use(ptr)

; CHECK-LABEL: define ptr @f(
; CHECK-DAG:     %kept.addr = getelementptr inbounds i8, ptr %frame, i64 16
; CHECK-DAG:     %scratch.addr = getelementptr inbounds i8, ptr %frame, i64 24
define ptr @f() presplitcoroutine {
entry:
  %kept = alloca i64, align 8
  %scratch = alloca i64, align 8
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start(ptr %scratch)
  call void @use(ptr %scratch)
  call void @llvm.lifetime.end(ptr %scratch)
  call void @llvm.lifetime.start(ptr %kept)
  call void @use(ptr %kept)
  %outcome = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %outcome, label %suspended [i8 0, label %resumed
                                        i8 1, label %resumed]
resumed:
  call void @use(ptr %kept)
  call void @llvm.lifetime.end(ptr %kept)
  br label %end
suspended:
  call void @llvm.lifetime.start(ptr %scratch)
  call void @use(ptr %scratch)
  call void @llvm.lifetime.end(ptr %scratch)
  br label %end
end:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
