; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s

; A format that starts with "%s" and goes on with a byte that only the linker knows is not the format "%s".

@symbol = external global i8
@partly = constant <{ [2 x i8], i8, i8 }> <{ [2 x i8] c"%s", i8 ptrtoint (ptr @symbol to i8), i8 0 }>
@wholly = constant <{ [2 x i8], i8 }> <{ [2 x i8] c"%s", i8 0 }>
@a = constant [2 x i8] c"a\00"

declare i32 @printf(ptr, ...)

define void @partly_known() {
; CHECK-LABEL: @partly_known(
; CHECK-NEXT:    call i32 (ptr, ...) @printf({{.*}}@partly,
  call i32 (ptr, ...) @printf(ptr @partly, ptr @a)
  ret void
}

define void @wholly_known() {
; CHECK-LABEL: @wholly_known(
; CHECK-NEXT:    call i32 @putchar(i32 97)
  call i32 (ptr, ...) @printf(ptr @wholly, ptr @a)
  ret void
}
