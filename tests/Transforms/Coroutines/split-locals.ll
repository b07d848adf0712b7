; Which variables go into the frame. Each here has 100 bytes, and the header has 16.
; RUN: opt -passes=coro-split -pass-remarks=coro-split -S %s -o %t 2>&1 | FileCheck %s --check-prefixes=SIZE,SHARED
; RUN: FileCheck %s < %t
; RUN: opt -passes=coro-split -coro-reuse-storage=false -pass-remarks=coro-split -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=SIZE,APART

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @escape(ptr)
declare void @touch(ptr captures(none))

; SIZE: 'alive' (frame_size=120,
; CHECK-LABEL: define ptr @alive(
; CHECK-NOT: {{alloca|lifetime}}
; CHECK: call void @escape(ptr %a.addr)
define ptr @alive() presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @escape(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; SIZE: 'dead_in_time' (frame_size=16,
; CHECK-LABEL: define ptr @dead_in_time() {
; CHECK: call void @llvm.lifetime.start.p0(ptr %a)
; CHECK-NEXT: call void @escape(ptr %a)
define ptr @dead_in_time() presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @escape(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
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

; An escaping variable has one address in all of its lives.
; SIZE: 'lives_again' (frame_size=120,
define ptr @lives_again() presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @escape(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %loop  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; SIZE: 'address_taken_early' (frame_size=120,
define ptr @address_taken_early() presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @escape(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @touch(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; One that does not escape needs the frame only for its content.
; SIZE: 'overwritten' (frame_size=16,
define ptr @overwritten() presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  %inside = getelementptr i8, ptr %a, i64 4
  call void @touch(ptr %inside)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  store [100 x i8] zeroinitializer, ptr %a
  call void @touch(ptr %inside)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; SIZE: 'partly_overwritten' (frame_size=120,
define ptr @partly_overwritten() presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @touch(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  store i32 0, ptr %a
  call void @touch(ptr %a)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; The ramp's result stays on its stack, whether the front end says so or not: the frame may be gone when it is read.
; SIZE: 'results' (frame_size=16,
define ptr @results() presplitcoroutine {
entry:
  %marked = alloca [100 x i8], !coro.outside.frame !{}
  %unmarked = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @escape(ptr %marked)
  call void @escape(ptr %unmarked)
  %save = call token @llvm.coro.save(ptr %frame)
  call void @escape(ptr %frame)
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s, label %leave [ i8 0, label %leave  i8 1, label %destroy ]
destroy:
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  call void @touch(ptr %unmarked)
  ret ptr %frame
}

; memcpyopt may make a part read a parameter in the place of its copy.
; SIZE: 'read_in_part' (frame_size=120,
define ptr @read_in_part(ptr %out) presplitcoroutine {
entry:
  %parameter = alloca [96 x i8], !coro.outside.frame !{}
  call void @touch(ptr %parameter)
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume ]
resume:
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %parameter, i64 96, i1 false)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; What is written before the frame exists is copied there. Addresses inside follow.
; SIZE: 'by_value' (frame_size=120,
; CHECK-LABEL: define ptr @by_value(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %a.copy, ptr %a, i64 100,
; CHECK: @llvm.coro.begin(
; CHECK: [[INSIDE:%.*]] = getelementptr i8, ptr %a.copy.addr, i64 4
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %a.copy.addr, ptr %a.copy, i64 100,
; CHECK: call void @touch(ptr [[INSIDE]])
define ptr @by_value(ptr byval([100 x i8]) %a) presplitcoroutine {
entry:
  %inside = getelementptr i8, ptr %a, i64 4
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @touch(ptr %inside)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @touch(ptr %a)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; Code that runs with or without the frame finds the variable where it is.
; CHECK-LABEL: define ptr @either_place(
; CHECK: [[A:%.*]] = phi ptr [ %a{{(.addr)?}}, %{{.*}} ], [ %a{{(.addr)?}}, %{{.*}} ]
; CHECK-NEXT: call void @touch(ptr [[A]])
define ptr @either_place(i1 %early, i1 %late) presplitcoroutine {
entry:
  %a = alloca [100 x i8]
  br i1 %early, label %fail, label %begin
begin:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @touch(ptr %a)
  br i1 %late, label %fail, label %wait
fail:
  call void @touch(ptr %a)
  ret ptr null
wait:
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  call void @touch(ptr %a)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; Variables that share a place lose the tags that tell their accesses apart.
; SHARED: 'one_after_another' (frame_size=120,
; APART: 'one_after_another' (frame_size=224,
; CHECK-LABEL: define ptr @one_after_another(
; CHECK: store i32 1, ptr %a.addr, align 4{{$}}
define ptr @one_after_another() presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %b = alloca [25 x float]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 1, ptr %a, !tbaa !0
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %second  i8 1, label %destroy ]
second:
  call void @touch(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %t = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %t, label %leave [ i8 0, label %last  i8 1, label %destroy ]
last:
  call void @touch(ptr %b)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; SIZE: 'overlapping' (frame_size=224,
define ptr @overlapping() presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %b = alloca [25 x float]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %second  i8 1, label %destroy ]
second:
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @touch(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  %t = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %t, label %leave [ i8 0, label %last  i8 1, label %destroy ]
last:
  call void @touch(ptr %b)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; An array of variable size is fine if it is gone before the suspension.
; SIZE: 'dynamic' (frame_size=16,
define ptr @dynamic(i64 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %stack = call ptr @llvm.stacksave.p0()
  %a = alloca i8, i64 %n
  call void @escape(ptr %a)
  call void @llvm.stackrestore.p0(ptr %stack)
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

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2}
!2 = !{!"root"}
