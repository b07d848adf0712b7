; The allocator gives 16 bytes of alignment, and the promise and a variable need more. The frame is aligned inside its
; allocation, and that is what is freed. %value fills the padding before the promise.
; RUN: opt -O0 -S %s -o %t.0 && lithe run --strict-alignment %t.0 | FileCheck %s
; RUN: opt -O2 -S %s -o %t.2 && lithe run --strict-alignment %t.2 | FileCheck %s
; RUN: opt -passes=coro-split -pass-remarks=coro -disable-output %s 2>&1 | FileCheck %s --check-prefix=SIZE

; SIZE: (frame_size=264, align=128)
; CHECK: 0 128
; CHECK-NEXT: 0 7
; CHECK-NEXT: 0 8
; CHECK-NEXT: 16 0

@format = constant [7 x i8] c"%d %d\0A\00"
@arena = global [1024 x i8] zeroinitializer, align 128
declare i32 @printf(ptr, ...)

define ptr @malloc(i64 %size) noinline nobuiltin {
  ret ptr getelementptr (i8, ptr @arena, i64 16)
}

define void @free(ptr %memory) noinline nobuiltin {
  call void @show(ptr %memory, i32 0)
  ret void
}

define void @show(ptr %p, i32 %n) noinline {
  %address = ptrtoint ptr %p to i32
  %low = and i32 %address, 63
  call i32 (ptr, ...) @printf(ptr @format, i32 %low, i32 %n)
  ret void
}

define ptr @f(i32 %value) presplitcoroutine noinline {
entry:
  %promise = alloca i32, align 64
  %a = alloca i32, align 128
  %id = call token @llvm.coro.id(i32 16, ptr %promise, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %align = call i32 @llvm.coro.align.i32()
  call void @show(ptr %a, i32 %align)
  store i32 %value, ptr %promise, align 64
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume  i8 1, label %destroy ]
resume:
  %next = add i32 %value, 1
  call void @show(ptr %a, i32 %next)
  br label %destroy
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

define i32 @main() {
  %h = call ptr @f(i32 7)
  %promise = call ptr @llvm.coro.promise(ptr %h, i32 64, i1 false)
  %value = load i32, ptr %promise, align 64
  call void @show(ptr %promise, i32 %value)
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}
