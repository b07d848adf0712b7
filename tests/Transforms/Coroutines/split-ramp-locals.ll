; Escaping variables that the ramp needs while there is no frame. Each has 100 bytes, and the header has 16.
; RUN: opt -passes=coro-split -verify-each -pass-remarks=coro-split -disable-output %s 2>&1 | FileCheck %s

declare ptr @new(i64, ptr, ptr)
declare void @keep(ptr)
declare void @fill(ptr captures(none))
declare void @work()

; CHECK-DAG: 'arguments_of_new' (frame_size=16,
define ptr @arguments_of_new(ptr byval([100 x i8]) %parameter) presplitcoroutine {
entry:
  %temporary = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %new = call ptr @new(i64 %size, ptr %parameter, ptr %temporary)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %new, %allocate ]
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call i8 @llvm.coro.suspend(token none, i1 false)
  call void @work()
  ret ptr %frame
}

; The result is returned through a copy, and the parameter is destroyed by the ramp.
; CHECK-DAG: 'result_and_parameter' (frame_size=16,
define i64 @result_and_parameter(ptr byval([100 x i8]) %parameter) presplitcoroutine {
entry:
  %result = alloca [100 x i8]
  %coerced = alloca i64
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void @keep(ptr %result)
  call void @keep(ptr %parameter)
  %save = call token @llvm.coro.save(ptr %frame)
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume ]
resume:
  call void @work()
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  call void @keep(ptr %parameter)
  call void @llvm.memcpy.p0.p0.i64(ptr %coerced, ptr %result, i64 8, i1 false)
  %bits = load i64, ptr %coerced
  ret i64 %bits
}

; A call that does not keep the address may fill the variable before it moves.
; CHECK-DAG: 'filled_early' (frame_size=120,
define ptr @filled_early() presplitcoroutine {
  %a = alloca [100 x i8]
  call void @fill(ptr %a)
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  call void @keep(ptr %a)
  ret ptr %frame
}
