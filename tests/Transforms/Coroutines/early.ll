; RUN: opt -passes=coro-early -S %s | FileCheck %s

declare ptr @malloc(i64)
declare void @free(ptr)

; CHECK: @coro.noop.frame = private constant { ptr, ptr } { ptr @coro.noop, ptr @coro.noop }

; CHECK-LABEL: define i1 @handle(
; CHECK-NEXT: [[RESUME:%.*]] = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
; CHECK-NEXT: call fastcc void [[RESUME]](ptr %h)
; CHECK-NEXT: [[NEXT:%.*]] = load ptr, ptr %h
; CHECK-NEXT: [[DONE:%.*]] = icmp eq ptr [[NEXT]], null
; CHECK-NEXT: [[DESTROY:%.*]] = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
; CHECK-NEXT: call fastcc void [[DESTROY]](ptr %h)
; CHECK-NEXT: ret i1 [[DONE]]
define i1 @handle(ptr %h) {
  call void @llvm.coro.resume(ptr %h)
  %d = call i1 @llvm.coro.done(ptr %h)
  call void @llvm.coro.destroy(ptr %h)
  ret i1 %d
}

; The promise follows the two pointers of the header, at its own alignment.
; CHECK-LABEL: define ptr @promise(
; CHECK-NEXT: [[P:%.*]] = getelementptr inbounds i8, ptr %h, i64 16
; CHECK-NEXT: [[H:%.*]] = getelementptr inbounds i8, ptr [[P]], i64 -64
; CHECK-NEXT: ret ptr [[H]]
define ptr @promise(ptr %h) {
  %p = call ptr @llvm.coro.promise(ptr %h, i32 4, i1 false)
  %other = call ptr @llvm.coro.promise(ptr %p, i32 64, i1 true)
  ret ptr %other
}

; CHECK-LABEL: define ptr @nothing(
; CHECK-NEXT: ret ptr @coro.noop.frame
define ptr @nothing() {
  %h = call ptr @llvm.coro.noop()
  %same = call ptr @llvm.coro.prepare.retcon(ptr %h)
  ret ptr %same
}

; CHECK-LABEL: define void @ordinary(ptr noalias %p)
define void @ordinary(ptr noalias %p) {
  ret void
}

; The coroutine reaches its promise as others do, and its caller may touch %p while it is suspended.
; CHECK: Function Attrs: presplitcoroutine
; CHECK-NEXT: define ptr @coroutine(ptr %p)
; CHECK: %frame = call ptr @llvm.coro.begin({{.*}}) [[ONCE:#[0-9]+]]
; CHECK-NEXT: %promise.addr = getelementptr inbounds i8, ptr %frame, i64 16
; CHECK-NEXT: store i32 1, ptr %promise.addr
; CHECK: call i8 @llvm.coro.suspend(token %save, i1 false) [[ONCE]]
; CHECK: attributes [[ONCE]] = { noduplicate }
define ptr @coroutine(ptr noalias dereferenceable(8) %p) {
entry:
  %promise = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %p)
  call void @llvm.lifetime.start.p0(ptr %promise)
  store i32 1, ptr %promise
  %save = call token @llvm.coro.save(ptr null)
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
