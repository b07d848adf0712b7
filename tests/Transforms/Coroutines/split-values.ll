; Which values go into the frame, and where they are stored and loaded.
; RUN: opt -passes=coro-split -S %s -o %t
; RUN: FileCheck %s < %t
; RUN: FileCheck %s --check-prefix=PARTS < %t
; RUN: opt -passes=coro-split -pass-remarks=coro-split -disable-output %s 2>&1 | FileCheck %s --check-prefix=REMARK

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
declare i64 @make()
declare void @hand_over(ptr)
declare i1 @maybe_hand_over(ptr, ptr)

; %n and %kept are needed afterwards; %early is not, and %address is recomputed from %p.
; REMARK: remark: {{.*}}Split 'crossing' (frame_size=40, align=8)
; CHECK-LABEL: define ptr @crossing(i64 %n, ptr %p)
; CHECK: call ptr @malloc(i64 40)
; CHECK: store ptr @crossing.resume, ptr %frame
; CHECK: store ptr @crossing.destroy, ptr %destroy.addr
; CHECK: store i64 %n,
; CHECK: store ptr %p,
; CHECK-NOT: store
; CHECK: store i64 %kept,
; CHECK-NOT: store
; CHECK: ret ptr %frame
; PARTS-LABEL: define internal fastcc void @crossing.resume(ptr noundef nonnull align 8 dereferenceable(40) %frame)
; PARTS: %kept = load i64
; PARTS: %p = load ptr
; PARTS-NEXT: %address = getelementptr i8, ptr %p, i64 8
; PARTS: call void @free(ptr %frame)
; PARTS-NEXT: ret void
; PARTS-LABEL: define internal fastcc void @crossing.destroy(
; PARTS-NEXT: entry:
; PARTS-NEXT: call void @free(ptr %frame)
define ptr @crossing(i64 %n, ptr captures(none) %p) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %early = call i64 @make()
  call void @use(i64 %early)
  %kept = call i64 @make()
  %address = getelementptr i8, ptr %p, i64 8
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  %sum = add i64 %kept, %n
  store i64 %sum, ptr %address
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; Only the ramp returns %result, and from a register: the frame may be gone by then.
; REMARK: Split 'result' (frame_size=16,
; CHECK-LABEL: define i64 @result(
; CHECK-NOT: load
; CHECK: ret i64 %result
define i64 @result() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %result = call i64 @make()
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %other = add i64 %result, 1
  br label %leave
leave:
  %either = phi i64 [ %result, %entry ], [ %other, %destroy ]
  call void @llvm.coro.end(ptr null, i1 false, token none)
  ret i64 %either
}

; A value that is used after the frame is freed is loaded before.
; PARTS-LABEL: define internal fastcc void @after_free.destroy(
; PARTS: [[N:%.*]] = load i64
; PARTS: call void @free(
; PARTS-NEXT: call void @use(i64 [[N]])
define ptr @after_free(i64 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  call void @use(i64 %n)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; Another thread may own the frame from @hand_over on. The arithmetic around the suspension waits for the way back.
; CHECK-LABEL: define ptr @handed_over(i64 %n, i64 %k) {
; CHECK: call void @hand_over(
; CHECK-NOT: {{store|load}}
; CHECK: ret ptr
; PARTS-LABEL: define internal fastcc void @handed_over.resume(
; PARTS: udiv i64
; PARTS: call void @hand_over(
; PARTS-NOT: {{store|load}}
; PARTS: ret void
define ptr @handed_over(i64 %n, i64 %k) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %save = call token @llvm.coro.save(ptr null)
  call void @hand_over(ptr %frame)
  %part = udiv i64 %i, %k
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  %next = add i64 %part, 1
  switch i8 %s, label %leave [ i8 0, label %loop  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; Each part switches over the suspensions that it can go on from. The final one marks the coroutine as done.
; PARTS-LABEL: define internal fastcc void @three.resume(
; PARTS: icmp eq i8 %index, 1
; PARTS: store i8 1, ptr %index.addr
; PARTS: store ptr null, ptr %frame
; PARTS: store i8 2, ptr %index.addr
; PARTS-LABEL: define internal fastcc void @three.destroy(
; PARTS: switch i8 %index, label {{.*}} [
; PARTS-NEXT: i8 1, label
; PARTS-NEXT: i8 2, label
define ptr @three() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  call ptr @llvm.coro.begin(token %id, ptr %memory)
  %frame = call ptr @llvm.coro.frame()
  %a = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %a, label %leave [ i8 0, label %second  i8 1, label %destroy ]
second:
  %b = call i8 @llvm.coro.suspend(token none, i1 false)
  %resumed = icmp eq i8 %b, 0
  br i1 %resumed, label %last, label %not_resumed
not_resumed:
  %destroyed = icmp eq i8 %b, 1
  br i1 %destroyed, label %destroy, label %leave
last:
  %c = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %c, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; PARTS-LABEL: define internal fastcc void @only_when_complete.destroy(
; PARTS-NEXT: entry:
; PARTS-NEXT: call void @free(
define ptr @only_when_complete() presplitcoroutine coro_only_destroy_when_complete {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %a = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %a, label %leave [ i8 0, label %last  i8 1, label %abandon ]
abandon:
  call void @use(i64 0)
  br label %destroy
last:
  %b = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %b, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; CHECK-LABEL: define ptr @never_begins() {
; CHECK-NOT: llvm.coro
; CHECK: ret ptr null
define ptr @never_begins() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  call void @llvm.coro.end(ptr null, i1 false, token none)
  ret ptr null
}

; RUN: opt -passes=coro-split -pass-remarks-missed=coro -disable-output %s 2>&1 | FileCheck %s --check-prefix=MISSED
; MISSED: 'frameless' not split: it has no llvm.coro.begin
; CHECK-LABEL: define void @frameless(
; CHECK-NEXT: call i8 @llvm.coro.suspend(
define void @frameless() presplitcoroutine {
  call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}
