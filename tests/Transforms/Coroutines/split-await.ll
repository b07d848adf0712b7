; RUN: opt -passes=coro-split -S %s -o %t
; RUN: FileCheck %s < %t
; RUN: FileCheck %s --check-prefixes=PARTS,TAIL < %t
; RUN: opt -passes=coro-split -mtriple=wasm64 -S %s | FileCheck %s --check-prefixes=PARTS,PLAIN
; RUN: opt -passes=coro-split -mtriple=powerpc64-ibm-aix -S %s | FileCheck %s --check-prefixes=PARTS,PLAIN

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)
declare void @on_void(ptr, ptr)
declare i1 @on_bool(ptr, ptr)
declare ptr @on_handle(ptr, ptr)
declare void @use(i32)

; The index is stored before the wrapper can resume the coroutine, and %n is loaded only if it has declined.
; CHECK-LABEL: define ptr @plain(
; CHECK: store i8 0, ptr %index.addr
; CHECK-NEXT: call void @on_void(ptr null, ptr %frame)
; PARTS-LABEL: define internal fastcc void @plain.resume(
; PARTS: store i8 1, ptr %index.addr
; PARTS-NEXT: %stops = call i1 @on_bool(ptr null, ptr %frame)
; PARTS-NEXT: br i1 %stops,
define ptr @plain(i32 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %first = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr null, ptr %frame, ptr @on_void)
  %s = call i8 @llvm.coro.suspend(token %first, i1 false)
  switch i8 %s, label %leave [ i8 0, label %ask  i8 1, label %destroy ]
ask:
  %second = call token @llvm.coro.save(ptr null)
  %stops = call i1 @llvm.coro.await.suspend.bool(ptr null, ptr %frame, ptr @on_bool)
  br i1 %stops, label %wait, label %ready
wait:
  %t = call i8 @llvm.coro.suspend(token %second, i1 false)
  switch i8 %t, label %leave [ i8 0, label %ready  i8 1, label %destroy ]
ready:
  %v = phi i32 [ %n, %ask ], [ 0, %wait ]
  call void @use(i32 %v)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; Symmetric transfer is a tail call in a part, where the machine has those. The ramp has a result to return.
; CHECK-LABEL: define ptr @transfer(
; CHECK: [[NEXT:%.*]] = invoke ptr @on_handle(ptr null, ptr %frame)
; CHECK: [[RESUME:%.*]] = call ptr @llvm.coro.subfn.addr(ptr [[NEXT]], i8 0)
; CHECK-NEXT: {{^}}  call fastcc void [[RESUME]](ptr [[NEXT]])
; PARTS-LABEL: define internal fastcc void @transfer.resume(
; PARTS: [[NEXT:%.*]] = invoke ptr @on_handle(ptr null, ptr %frame)
; PARTS: [[RESUME:%.*]] = call ptr @llvm.coro.subfn.addr(ptr [[NEXT]], i8 0)
; TAIL-NEXT: musttail call fastcc void [[RESUME]](ptr [[NEXT]])
; PLAIN-NEXT: {{^}}  call fastcc void [[RESUME]](ptr [[NEXT]])
; PARTS-NEXT: ret void
define ptr @transfer() presplitcoroutine personality ptr @__gxx_personality_v0 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %save = call token @llvm.coro.save(ptr null)
  invoke void @llvm.coro.await.suspend.handle(ptr null, ptr %frame, ptr @on_handle) to label %wait unwind label %pad
wait:
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s, label %leave [ i8 0, label %loop  i8 1, label %destroy ]
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; If no suspension is sure to follow, the transfer takes place at once.
; PARTS-LABEL: define internal fastcc void @at_once.resume(
; PARTS: call ptr @on_handle(
; PARTS-NEXT: @llvm.coro.subfn.addr(
; PARTS-NEXT: call fastcc void
; PARTS-NEXT: ret void
define ptr @at_once(i1 %c) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %wait
wait:
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %frame, ptr @on_handle)
  br i1 %c, label %wait, label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
