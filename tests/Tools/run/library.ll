; The interpreter's C library.

declare i32 @printf(ptr, ...)
declare ptr @aligned_alloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare ptr @strdup(ptr)
declare void @free(ptr)
declare i32 @fputs(ptr, ptr)
declare void @exit(i32)
declare void @abort()
declare void @__assert_fail(ptr, ptr, i32, ptr)
@stderr = external global ptr
@word = constant [5 x i8] c"word\00"

; RUN: lithe run --entry=formats %s | FileCheck %s --check-prefix=FORMATS --strict-whitespace
; FORMATS: 7   |-0007| 7|0xff|010||7  |1|1.500000E+00|2.|nan|-INF|(nil)|%
@format = constant [58 x i8] c"%-4d|%05d|% d|%#x|%#o|%.0d|%*d|%hhu|%E|%#.0f|%f|%F|%p|%%\0A\00"
define void @formats() {
  call i32 (ptr, ...) @printf(ptr @format, i32 7, i32 -7, i32 7, i32 255, i32 8, i32 0, i32 -3, i32 7, i32 257,
                              double 1.5, double 2.0, double 0x7FF8000000000000, double 0xFFF0000000000000, ptr null)
  ret void
}

; RUN: not lithe run --entry=too_few %s 2>&1 | FileCheck %s --check-prefix=TOO-FEW
; TOO-FEW: undefined behaviour: argument 2 does not fit the format
define void @too_few() {
  call i32 (ptr, ...) @printf(ptr @format)
  ret void
}

; RUN: lithe run --entry=aligned %s 64 | FileCheck %s --check-prefix=ALIGNED
; ALIGNED: i64 0
define i64 @aligned(i64 %align) {
  %p = call ptr @aligned_alloc(i64 %align, i64 128)
  %address = ptrtoint ptr %p to i64
  %r = urem i64 %address, %align
  ret i64 %r
}

; RUN: lithe run --entry=moved %s 2>&1 > /dev/null | FileCheck %s --check-prefix=MOVED
; MOVED: word
define void @moved() {
  %p = call ptr @strdup(ptr @word)
  %q = call ptr @realloc(ptr %p, i64 100)
  %stream = load ptr, ptr @stderr
  call i32 @fputs(ptr %q, ptr %stream)
  ret void
}

; RUN: not lithe run --entry=freed_twice %s 2>&1 | FileCheck %s --check-prefix=TWICE
; TWICE: undefined behaviour: the memory was freed before
define void @freed_twice() {
  %p = call ptr @strdup(ptr @word)
  call void @free(ptr %p)
  call void @free(ptr %p)
  ret void
}

; RUN: not lithe run --entry=not_allocated %s 2>&1 | FileCheck %s --check-prefix=NOT-ALLOCATED
; NOT-ALLOCATED: undefined behaviour: @word was not returned by an allocator
define void @not_allocated() {
  call void @free(ptr @word)
  ret void
}

; RUN: lithe run --entry=leave %s 0
; RUN: not lithe run --entry=leave %s 1 2>&1 | FileCheck %s --check-prefix=ABORT
; ABORT: the program aborts
; RUN: not lithe run --entry=leave %s 2 2>&1 | FileCheck %s --check-prefix=ASSERT
; ASSERT: the assertion "word" fails
define void @leave(i32 %how) {
  switch i32 %how, label %exit [ i32 1, label %abort
                                 i32 2, label %assert ]
exit:
  call void @exit(i32 0)
  unreachable
abort:
  call void @abort()
  unreachable
assert:
  call void @__assert_fail(ptr @word, ptr null, i32 1, ptr null)
  unreachable
}
