; Every level lowers coroutines. From -O1 on, the parts are optimized and inlined, and nothing is left of this one.
; RUN: opt -O0 -S %s -o %t && lithe run %t | FileCheck %s --check-prefix=RUNS
; RUN: FileCheck %s --check-prefix=LOWERED --implicit-check-not=llvm.coro < %t
; RUN: opt -O1 -S %s | FileCheck %s
; RUN: opt -O3 -S %s | FileCheck %s
; RUN: opt -Oz -S %s -o %t && lithe run %t | FileCheck %s --check-prefix=RUNS

; RUNS: abc
; LOWERED: define internal fastcc void @letters.resume(
; CHECK-LABEL: define {{.*}} @main(
; CHECK-NOT: call
; CHECK: call i32 @putchar(i32 97)
; CHECK-NEXT: call i32 @putchar(i32 98)
; CHECK-NEXT: call i32 @putchar(i32 99)
; CHECK-NEXT: ret i32 0
; CHECK-NOT: define

target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @putchar(i32)

define internal ptr @letters(i32 %from) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %n = phi i32 [ %from, %begin ], [ %next, %loop ]
  %next = add i32 %n, 1
  call i32 @putchar(i32 %n)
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

define internal void @resume(ptr %h) nounwind {
  call void @llvm.coro.resume(ptr %h) nounwind
  ret void
}

define i32 @main() {
  %h = call ptr @letters(i32 97)
  call void @resume(ptr %h)
  call void @resume(ptr %h)
  call void @llvm.coro.destroy(ptr %h)
  ret i32 0
}
