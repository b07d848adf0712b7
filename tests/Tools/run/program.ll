; A C program: constructors, arguments, the heap, strings, printf and the exit status.
; RUN: not lithe run %s first | FileCheck %s --match-full-lines

; CHECK:      ready
; CHECK-NEXT: 2 first 5
; CHECK-NEXT: [  -42] [0002a] [ff] [4294967295] [3.14  ] [1e+06] [ab] [%]

@ready = constant [6 x i8] c"ready\00"
@words = constant [11 x i8] c"%d %s %zu\0A\00"
@formats = constant [52 x i8] c"[%5d] [%05x] [%hhx] [%u] [%-6.2f] [%g] [%.2s] [%%]\0A\00"
@abc = constant [4 x i8] c"abc\00"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @announce, ptr null }]

declare i32 @puts(ptr)
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr, ptr)

define internal void @announce() {
  call i32 @puts(ptr @ready)
  ret void
}

define i32 @main(i32 %argc, ptr %argv) {
  %slot = getelementptr ptr, ptr %argv, i64 1
  %word = load ptr, ptr %slot
  %copy = call ptr @malloc(i64 6)
  call ptr @strcpy(ptr %copy, ptr %word)
  %length = call i64 @strlen(ptr %copy)
  call i32 (ptr, ...) @printf(ptr @words, i32 %argc, ptr %copy, i64 %length)
  call void @free(ptr %copy)
  call i32 (ptr, ...) @printf(ptr @formats, i32 -42, i32 42, i32 -1, i32 -1, double 3.14159, double 1.0e6, ptr @abc)
  ret i32 3
}
