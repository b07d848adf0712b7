; RUN: opt -passes=dse -verify-each -S %s | FileCheck %s

@tls = thread_local global i32 0

declare void @read(ptr captures(none)) memory(argmem: read)

; The coroutine may be resumed on another thread, where @tls is another address.
; CHECK-LABEL: @thread_local_address(
; CHECK: @llvm.coro.suspend
; CHECK-NEXT: store ptr @tls, ptr %slot
define void @thread_local_address() presplitcoroutine {
  %slot = alloca ptr
  store ptr @tls, ptr %slot
  call void @read(ptr %slot)
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  store ptr @tls, ptr %slot
  call void @read(ptr %slot)
  ret void
}

; CHECK-LABEL: @volatile_intrinsics(
; CHECK-NEXT: alloca
; CHECK-NEXT: @llvm.matrix.column.major.store{{.*}} i1 true
; CHECK-NEXT: @llvm.experimental.memset.pattern{{.*}} i1 true
; CHECK-NEXT: ret void
define void @volatile_intrinsics(<4 x i32> %v) {
  %a = alloca [4 x i32]
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %v, ptr %a, i64 2, i1 true, i32 2, i32 2)
  call void @llvm.experimental.memset.pattern.p0.i32.i64(ptr %a, i32 7, i64 4, i1 true)
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %v, ptr %a, i64 2, i1 false, i32 2, i32 2)
  call void @llvm.experimental.memset.pattern.p0.i32.i64(ptr %a, i32 7, i64 4, i1 false)
  ret void
}
