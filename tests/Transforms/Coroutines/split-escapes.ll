; Variables that are reached through an escaped address. Each here has 100 bytes, and the header has 16.
; RUN: opt -passes=coro-split -verify-each -pass-remarks=coro-split -S %s -o %t 2> %t.sizes
; RUN: FileCheck %s < %t
; RUN: FileCheck %s --check-prefix=SIZE < %t.sizes

@other = global i32 0

declare ptr @escape(ptr)
declare void @use_escaped()

; The ramp reads it last, but cannot have lost its frame. So a part finds it there.
; SIZE-DAG: 'read_after_end' (frame_size=120,
; CHECK-LABEL: define ptr @read_after_end(
; CHECK: call ptr @escape(ptr %a.addr)
; CHECK: load i32, ptr %a.addr
define ptr @read_after_end(ptr %memory) presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call ptr @escape(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume ]
resume:
  call void @use_escaped()
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  %first = load i32, ptr %a
  store i32 %first, ptr @other
  ret ptr %frame
}

; This ramp may run to the end and free the frame before it reads its result.
; SIZE-DAG: 'may_finish' (frame_size=16,
define ptr @may_finish(ptr %memory, i1 %ready) presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call ptr @escape(ptr %a)
  br i1 %ready, label %finish, label %wait
wait:
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %finish ]
finish:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call ptr @escape(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  %result = load ptr, ptr %a
  ret ptr %result
}

; Any access that may be to a shared place loses its tags.
; SIZE-DAG: 'indirect' (frame_size=120,
; CHECK-LABEL: define ptr @indirect(
; CHECK: store i32 1, ptr %p, align 4{{$}}
; CHECK-NEXT: store i32 2, ptr @other, align 4, !tbaa
define ptr @indirect(ptr %memory) presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %b = alloca [25 x float]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  %p = call ptr @escape(ptr %a)
  store i32 1, ptr %p, !tbaa !0
  store i32 2, ptr @other, !tbaa !0
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %second ]
second:
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call ptr @escape(ptr %b)
  %t = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %t, label %leave [ i8 0, label %last ]
last:
  call void @llvm.lifetime.end.p0(ptr %b)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; The tags of these callees would meet once they are inlined.
; SIZE-DAG: 'inlined_later' (frame_size=224,
define ptr @inlined_later(ptr %memory) presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %b = alloca [25 x float]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @set_int(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %second ]
second:
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call ptr @escape(ptr %b)
  call void @set_escaped_float()
  %t = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %t, label %leave [ i8 0, label %last ]
last:
  call void @llvm.lifetime.end.p0(ptr %b)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

; SIZE-DAG: 'one_inlined_later' (frame_size=120,
define ptr @one_inlined_later(ptr %memory) presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %b = alloca [25 x float]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @set_int(ptr %a)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %second ]
second:
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call ptr @escape(ptr %b)
  %t = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %t, label %leave [ i8 0, label %last ]
last:
  call void @llvm.lifetime.end.p0(ptr %b)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

define void @set_int(ptr %p) {
  store i32 1, ptr %p, !tbaa !0
  ret void
}

define void @set_escaped_float() {
  %p = call ptr @escape(ptr null)
  store float 1.0, ptr %p, !tbaa !3
  ret void
}

; An address that is stored and loaded only before the frame exists does no harm.
; SIZE-DAG: 'stored_briefly' (frame_size=120,
define ptr @stored_briefly(ptr %memory) presplitcoroutine {
entry:
  %a = alloca [25 x i32]
  %holder = alloca ptr
  store ptr %a, ptr %holder
  %again = load ptr, ptr %holder
  store i32 1, ptr %again
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume ]
resume:
  call ptr @escape(ptr %a)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

declare { ptr, ptr } @prototype(ptr)
declare ptr @allocate(i64)
declare void @release(ptr)

; The address escapes only by being yielded, for the caller to fill the variable.
; SIZE-DAG: 'yields_address' (frame_size=100,
; CHECK-LABEL: define { ptr, ptr } @yields_address(
; CHECK-NOT: alloca
; CHECK: ret { ptr, ptr }
define { ptr, ptr } @yields_address(ptr %buffer) presplitcoroutine {
  %a = alloca [25 x i32]
  %id = call token @llvm.coro.id.retcon(i32 128, i32 8, ptr %buffer, ptr @prototype, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void (...) @llvm.coro.suspend.retcon.isVoid(ptr %a)
  %first = load i32, ptr %a
  store i32 %first, ptr @other
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2}
!2 = !{!"types"}
!3 = !{!4, !4, i64 0}
!4 = !{!"float", !2}
