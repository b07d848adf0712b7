; RUN: opt -passes=coro-cleanup -S %s | FileCheck %s
; RUN: opt '-passes=coro-cond(coro-cleanup,globaldce)' -S %s | FileCheck %s --implicit-check-not=@unused

@g.parts = private constant [3 x ptr] [ptr @g.resume, ptr @g.destroy, ptr @g.cleanup]
declare ptr @g()
declare fastcc void @g.resume(ptr align 16 dereferenceable(48))
declare fastcc void @g.destroy(ptr)
declare fastcc void @g.cleanup(ptr)
declare ptr @allocate_if(i1)
declare void @unused()

; CHECK-LABEL: define ptr @ramp(
; CHECK-NEXT: %heap = call ptr @allocate_if(i1 true)
; CHECK-NEXT: ret ptr %heap
define ptr @ramp() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %memory = call ptr @llvm.coro.free(token %id, ptr %h)
  ret ptr %memory
}

; CHECK-LABEL: define void @unknown(
; CHECK-NEXT: %destroy.addr = getelementptr inbounds i8, ptr %h, i64 8
; CHECK-NEXT: [[DESTROY:%.*]] = load ptr, ptr %destroy.addr
; CHECK-NEXT: call fastcc void [[DESTROY]](ptr %h)
define void @unknown(ptr %h) {
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
}

; A coroutine that is yet to be split needs its intrinsics.
; CHECK-LABEL: define ptr @unsplit(
; CHECK: call ptr @llvm.coro.begin(
define ptr @unsplit() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  ret ptr %frame
}
