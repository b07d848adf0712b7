; Returned continuations, run. @count's frame fits its buffer; that of @once is allocated.
; RUN: opt -O0 -S %s -o %t.0 && lithe run --strict-alignment %t.0 | FileCheck %s
; RUN: opt -O2 -S %s -o %t.2 && lithe run --strict-alignment %t.2 | FileCheck %s

; CHECK: {{^}}4 5 6 -6 0 allocate 10 release 1034 {{$}}

@format = constant [4 x i8] c"%d \00"
@allocating = constant [10 x i8] c"allocate \00"
@releasing = constant [9 x i8] c"release \00"
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
declare ptr @malloc(i64)
declare void @free(ptr)
declare { ptr, i32 } @count.prototype(ptr, i1 zeroext)
declare i32 @once.prototype(ptr, i32, i32)

define void @show(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}

define ptr @allocate(i64 %size) {
  call i32 (ptr, ...) @printf(ptr @allocating)
  %memory = call ptr @malloc(i64 %size)
  ret ptr %memory
}

define void @release(ptr %memory) {
  call i32 (ptr, ...) @printf(ptr @releasing)
  call void @free(ptr %memory)
  ret void
}

define { ptr, i32 } @count(ptr %buffer, i32 %from) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @count.prototype, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  br label %loop
loop:
  %n = phi i32 [ %from, %entry ], [ %next, %loop ]
  %abort = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 %n)
  %next = add i32 %n, 1
  br i1 %abort, label %end, label %loop
end:
  %negated = sub i32 0, %n
  call void @show(i32 %negated)
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

define { ptr, ptr } @once(ptr %buffer, i32 %n) presplitcoroutine {
entry:
  %cell = alloca i32, align 64
  %id = call token @llvm.coro.id.retcon.once(i32 8, i32 8, ptr %buffer, ptr @once.prototype, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  store i32 %n, ptr %cell, align 64
  %received = call { i32, i32 } (...) @llvm.coro.suspend.retcon.sl_i32i32s(ptr %cell)
  %second = extractvalue { i32, i32 } %received, 1
  %written = load i32, ptr %cell, align 64
  %some = add i32 %written, %second
  %all = add i32 %some, %n
  %results = call token (...) @llvm.coro.end.results(i32 %all)
  call void @llvm.coro.end(ptr %frame, i1 false, token %results)
  unreachable
}

define i32 @main() {
entry:
  %buffer = alloca i64, align 8
  %first = call { ptr, i32 } @count(ptr %buffer, i32 4)
  br label %loop
loop:
  %state = phi { ptr, i32 } [ %first, %entry ], [ %next, %loop ]
  %continue = extractvalue { ptr, i32 } %state, 0
  %n = extractvalue { ptr, i32 } %state, 1
  call void @show(i32 %n)
  %enough = icmp eq i32 %n, 6
  %next = call { ptr, i32 } %continue(ptr %buffer, i1 zeroext %enough)
  br i1 %enough, label %done, label %loop
done:
  %last = extractvalue { ptr, i32 } %next, 0
  %number = ptrtoint ptr %last to i32
  call void @show(i32 %number)

  %access = call { ptr, ptr } @once(ptr %buffer, i32 10)
  %finish = extractvalue { ptr, ptr } %access, 0
  %cell = extractvalue { ptr, ptr } %access, 1
  %old = load i32, ptr %cell
  call void @show(i32 %old)
  store i32 1000, ptr %cell
  %result = call i32 %finish(ptr %buffer, i32 0, i32 24)
  call void @show(i32 %result)
  call i32 @putchar(i32 10)
  ret i32 0
}
