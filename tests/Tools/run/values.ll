; RUN: lithe run --entry=square %s 0x10000000000000001 | FileCheck %s --check-prefix=WIDE
; WIDE: i200 340282366920938463500268095579187314689
define i200 @square(i200 %x) {
  %r = mul i200 %x, %x
  ret i200 %r
}

; RUN: lithe run --entry=increment %s -- 127,-1,poison | FileCheck %s --check-prefix=LANES
; LANES: <3 x i8> <poison, 0, poison>
define <3 x i8> @increment(<3 x i8> %x) {
  %r = add nsw <3 x i8> %x, splat (i8 1)
  ret <3 x i8> %r
}

; RUN: lithe run --entry=bit_field %s | FileCheck %s --check-prefix=FIELD
; FIELD: { i8, i8 } {5, 5 (undef in bits 0xf0)}
define { i8, i8 } @bit_field() {
  %slot = alloca i8
  %old = load i8, ptr %slot
  %cleared = and i8 %old, -16
  %new = or i8 %cleared, 5
  %field = and i8 %new, 15
  %half = insertvalue { i8, i8 } poison, i8 %field, 0
  %both = insertvalue { i8, i8 } %half, i8 %new, 1
  ret { i8, i8 } %both
}

; RUN: lithe run --entry=swap %s i16:1,2,7*2 | FileCheck %s --check-prefix=BUFFER
; BUFFER: %p = [2, 1, 7, 7]
define void @swap(ptr %p) {
  %pair = load i32, ptr %p
  %swapped = call i32 @llvm.fshl.i32(i32 %pair, i32 %pair, i32 16)
  store i32 %swapped, ptr %p
  ret void
}

; RUN: lithe run --entry=call_variadic %s | FileCheck %s --check-prefix=VARIADIC
; VARIADIC: double 4.5
define double @scale(i32 %count, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %n = va_arg ptr %list, i32
  %x = va_arg ptr %list, double
  %factor = sitofp i32 %n to double
  %r = fmul double %factor, %x
  ret double %r
}

define double @call_variadic() {
  %r = call double (i32, ...) @scale(i32 2, i32 3, double 1.5)
  ret double %r
}

; RUN: not lithe run --entry=sqare %s 2>&1 | FileCheck %s --check-prefix=NAME
; NAME: does not define @sqare; did you mean --entry=square?
; RUN: not lithe run --entry=increment %s 1,2,300 2>&1 | FileCheck %s --check-prefix=RANGE
; RANGE: error: argument 1 of @increment: "300" is not a value of type i8
