; RUN: opt '-passes=coro-early,cgscc(coro-split,coro-annotation-elide)' -verify-each -S %s | FileCheck %s

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(ptr)

; An address in %array is stored in the frame, which outlives the ramp. %index is only read through.
; CHECK-LABEL: define ptr @inner(
; CHECK-SAME: ptr %array, ptr captures(none) %index)
define ptr @inner(ptr captures(none) %array, ptr captures(none) %index) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %i = load i64, ptr %index
  %element = getelementptr i8, ptr %array, i64 %i
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  call void @use(ptr %element)
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; The handle becomes the address of an alloca, which a tail call promises not to reach.
; CHECK-LABEL: define ptr @outer(
; CHECK: %task = call ptr @inner.noalloc(
; CHECK-NEXT: {{^  }}call void @use(ptr %task)
define ptr @outer(ptr %p) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %task = call ptr @inner(ptr %p, ptr %p) coro_elide_safe
  tail call void @use(ptr %task)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
