; Each kind of difference is reported with its input and both outcomes.
; RUN: split-file %s %t
; RUN: not opt -refines=%t/old.ll %t/new.ll 2>&1 | FileCheck %s

; CHECK:      semantics: 0 checked, 0 could not be run, 6 wrong
; CHECK-NEXT: error: @result has changed its meaning
; CHECK-NEXT:   input:  @result(%x = 127)
; CHECK-NEXT:   before: returns -128
; CHECK-NEXT:   after:  returns poison
; CHECK:      @fixed_bits has changed
; CHECK:        before: returns 0 (undef in bits 0xf)
; CHECK-NEXT:   after:  returns 16
; CHECK:      @memory_at_call has changed
; CHECK:        before: has 1 at %slot, at @use(ptr %slot)
; CHECK-NEXT:   after:  has 0 there
; CHECK:      @lost_volatile has changed
; CHECK:        before: goes on to a volatile load of 1 bytes
; CHECK:      @hangs has changed
; CHECK:        after:  does not end
; CHECK:      @other_output has changed
; CHECK:        before: prints "hi\n"
; CHECK-NEXT:   after:  prints "hi\n\n"

;--- old.ll
@text = private constant [4 x i8] c"hi\0A\00"
@line = private constant [3 x i8] c"hi\00"
declare void @use(ptr)
declare void @inspect(ptr captures(none) noalias readonly)
declare void @refresh(i32) memory(write) nounwind willreturn
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define i8 @result(i8 %x) {
  %r = add i8 %x, 1
  ret i8 %r
}

define i8 @fixed_bits() {
  %r = and i8 undef, 15
  ret i8 %r
}

define void @memory_at_call(i8 %x) {
  %slot = alloca i8
  store i8 %x, ptr %slot
  call void @use(ptr %slot)
  ret void
}

define void @lost_volatile(ptr %p) {
  load volatile i8, ptr %p
  ret void
}

define void @hangs() {
  ret void
}

define void @other_output() {
  call i32 (ptr, ...) @printf(ptr @text)
  ret void
}

;--- new.ll
@text = private constant [4 x i8] c"hi\0A\00"
@line = private constant [3 x i8] c"hi\00"
declare void @use(ptr)
declare void @inspect(ptr captures(none) noalias readonly)
declare void @refresh(i32) memory(write) nounwind willreturn
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define i8 @result(i8 %x) {
  %r = add nsw i8 %x, 1
  ret i8 %r
}

define i8 @fixed_bits() {
  ret i8 16
}

define void @memory_at_call(i8 %x) {
  %slot = alloca i8
  store i8 0, ptr %slot
  call void @use(ptr %slot)
  ret void
}

define void @lost_volatile(ptr %p) {
  ret void
}

define void @hangs() {
  br label %loop
loop:
  br label %loop
}

define void @other_output() {
  call i32 @puts(ptr @text)
  ret void
}
