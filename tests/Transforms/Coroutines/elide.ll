; Each function holds the inlined ramp of @g.
; RUN: opt -passes=coro-elide -S %s | FileCheck %s
; RUN: opt -passes=coro-elide -pass-remarks=coro -pass-remarks-missed=coro -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK
; RUN: opt -passes=coro-elide -coro-elide-max-frame-size=47 -S %s | FileCheck %s --check-prefix=LARGE

@g.parts = private constant [3 x ptr] [ptr @g.resume, ptr @g.destroy, ptr @g.cleanup]
declare ptr @g()
declare fastcc void @g.resume(ptr align 16 dereferenceable(48))
declare fastcc void @g.destroy(ptr)
declare fastcc void @g.cleanup(ptr)
declare ptr @allocate_if(i1)
declare void @free(ptr) nounwind
declare void @may_throw()
declare i32 @personality(...)

; REMARK: 'g' elided in 'destroyed' (frame_size=48, align=16)
; LARGE-LABEL: define void @destroyed(
; LARGE-NEXT: call ptr @allocate_if(i1 true)
; CHECK-LABEL: define void @destroyed(
; CHECK-NEXT: %frame = alloca [48 x i8], align 16
; CHECK-NEXT: call ptr @allocate_if(i1 false)
; CHECK-NEXT: call void @llvm.lifetime.start.p0(ptr %frame)
; CHECK-NEXT: {{^}}  call fastcc void @g.resume(ptr %frame)
; CHECK-NEXT: call fastcc void @g.cleanup(ptr %frame)
; CHECK-NEXT: call void @llvm.lifetime.end.p0(ptr %frame)
define void @destroyed() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %resume = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
  tail call fastcc void %resume(ptr %h) nounwind
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
}

; CHECK-LABEL: define void @freed_or_destroyed(
; CHECK: call ptr @allocate_if(i1 false)
; CHECK: invoke fastcc void @g.cleanup(ptr %frame)
; CHECK: call void @free(ptr null)
define void @freed_or_destroyed() personality ptr @personality {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  invoke void @may_throw() to label %fine unwind label %failed
fine:
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  invoke fastcc void %destroy(ptr %h) to label %done unwind label %stop
done:
  ret void
stop:
  landingpad i32 cleanup
  unreachable
failed:
  %exception = landingpad i32 cleanup
  %memory = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %memory)
  resume i32 %exception
}

; REMARK: 'g' not elided in 'sometimes_returned'
; CHECK-LABEL: define ptr @sometimes_returned(
; CHECK-NEXT: %heap = call ptr @allocate_if(i1 true)
; CHECK: call fastcc void @g.destroy(ptr %heap)
define ptr @sometimes_returned(i1 %c) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  br i1 %c, label %keep, label %drop
keep:
  ret ptr %h
drop:
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret ptr null
}

; CHECK-LABEL: define void @unwinds(
; CHECK-NEXT: call ptr @allocate_if(i1 true)
define void @unwinds(ptr %registry) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  store ptr %h, ptr %registry
  call void @may_throw()
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
}

; The frames of several rounds may be alive at once.
; CHECK-LABEL: define void @begins_again(
; CHECK: call ptr @allocate_if(i1 true)
define void @begins_again(ptr %registry) {
  br label %loop
loop:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed) nounwind
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %old = atomicrmw xchg ptr %registry, ptr %h monotonic
  %first = icmp eq ptr %old, null
  br i1 %first, label %loop, label %done
done:
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
}

; A caller of this function may yet show where the frame ends.
; CHECK-LABEL: define ptr @undecided(
; CHECK: call i1 @llvm.coro.alloc(
; CHECK: tail call fastcc void @g.resume(ptr %h)
define ptr @undecided() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %resume = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
  tail call fastcc void %resume(ptr %h) nounwind
  ret ptr %h
}

; Without llvm.coro.alloc, the memory is allocated in any case.
; CHECK-LABEL: define void @always_allocated(
; CHECK-NEXT: call fastcc void @g.destroy(ptr %heap)
define void @always_allocated(ptr %heap) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
}

; A coroutine keeps its allocas while it is suspended.
; CHECK-LABEL: define void @in_coroutine(
; CHECK: call ptr @allocate_if(i1 false)
define void @in_coroutine() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.parts)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %heap = call ptr @allocate_if(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %end  i8 1, label %end ]
end:
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  br label %leave
leave:
  ret void
}

; CHECK-LABEL: define ptr @elided_before(
; CHECK: load ptr, ptr %h
define ptr @elided_before() {
  %h = alloca [48 x i8]
  %resume = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
  ret ptr %resume
}
