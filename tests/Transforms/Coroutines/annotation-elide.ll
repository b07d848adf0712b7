; RUN: opt '-passes=coro-early,cgscc(coro-split,coro-annotation-elide)' -pass-remarks=annotation -S %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK
; RUN: FileCheck %s < %t
; RUN: opt '-passes=cgscc(coro-split,coro-annotation-elide<max-frame-size=8>)' -pass-remarks-missed=coro -S %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LARGE --implicit-check-not=@inner.noalloc

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(ptr)

define noalias ptr @inner(ptr %p) presplitcoroutine {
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
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @use(ptr %p)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; The linker may pick another body.
define weak ptr @replaceable() presplitcoroutine {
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

; REMARK: 'inner' elided in 'outer' (frame_size=24)
; LARGE: 'inner' not elided in 'outer' (frame_size=24)
; CHECK-LABEL: define ptr @outer(
; CHECK: call ptr @malloc(i64 40)
; CHECK: [[INSIDE:%.*]] = getelementptr inbounds i8, ptr %frame, i64 16
; CHECK: call ptr @inner.noalloc(ptr null, ptr [[INSIDE]]){{$}}
; CHECK-NEXT: call noalias ptr @inner(ptr null)
; CHECK-NEXT: call ptr @replaceable()
; CHECK-NEXT: call ptr @outer()
define ptr @outer() presplitcoroutine {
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
  %safe = call noalias ptr @inner(ptr null) coro_elide_safe
  %unmarked = call noalias ptr @inner(ptr null)
  %weak = call ptr @replaceable() coro_elide_safe
  %recursive = call ptr @outer() coro_elide_safe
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

; The promise holds only in a coroutine.
; CHECK-LABEL: define ptr @ordinary(
; CHECK-NEXT: call noalias ptr @inner(ptr null)
define ptr @ordinary() {
  %h = call noalias ptr @inner(ptr null) coro_elide_safe
  ret ptr %h
}

; A coroutine that runs off its end frees only a frame that is on the heap.
; CHECK-LABEL: define internal fastcc void @inner.resume(
; CHECK: [[ON_HEAP:%.*]] = icmp eq ptr {{.*}}, @inner.destroy
; CHECK-NEXT: [[MEMORY:%.*]] = select i1 [[ON_HEAP]], ptr %frame, ptr null
; CHECK-NEXT: call void @free(ptr [[MEMORY]])
; CHECK-LABEL: define internal fastcc void @inner.cleanup(
; CHECK: call void @free(ptr null)

; CHECK-LABEL: define internal ptr @inner.noalloc(ptr %p, ptr noundef nonnull align 8 dereferenceable(24) %frame)
; CHECK-NOT: @malloc
; CHECK: select i1 false, ptr @inner.destroy, ptr @inner.cleanup
