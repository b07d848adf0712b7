; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s --check-prefixes=CHECK,STRLEN,PUTS
; RUN: opt -passes=instcombine -disable-builtin strlen -S %s | FileCheck %s --check-prefixes=CHECK,NO-STRLEN,PUTS
; RUN: opt -passes=instcombine -disable-builtin=puts -S %s | FileCheck %s --check-prefixes=CHECK,STRLEN,NO-PUTS
; RUN: opt -passes=instcombine -disable-simplify-libcalls -S %s | FileCheck %s --check-prefixes=CHECK,NO-STRLEN,NO-PUTS
; RUN: not opt -passes=instcombine -disable-builtin=strlne -S %s 2>&1 | FileCheck %s --check-prefix=TYPO

; A call of a disabled function is not understood, and none is made.

; TYPO: lithe knows no library function "strlne"

@line = constant [4 x i8] c"hi\0A\00"

declare i64 @strlen(ptr)
declare i32 @printf(ptr, ...)

; CHECK-LABEL: @understood(
; STRLEN-NEXT:    ret i64 3
; NO-STRLEN-NEXT: %n = call i64 @strlen(
define i64 @understood() {
  %n = call i64 @strlen(ptr @line)
  ret i64 %n
}

; CHECK-LABEL: @made(
; PUTS-NEXT:    call i32 @puts(
; NO-PUTS-NEXT: call i32 (ptr, ...) @printf(
define void @made() {
  call i32 (ptr, ...) @printf(ptr @line)
  ret void
}
