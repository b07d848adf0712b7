; Constructors run by rising priority before main, and destructors by falling priority after it.
; RUN: lithe run %s one two | FileCheck %s
; CHECK:      early
; CHECK-NEXT: late
; CHECK-NEXT: two
; CHECK-NEXT: late
; CHECK-NEXT: early
; RUN: not lithe run --entry=mian %s 2>&1 | FileCheck %s --check-prefix=TYPO
; TYPO: the module does not define @mian; did you mean --entry=main?
; RUN: not lithe run --max-steps=0 %s 2>&1 | FileCheck %s --check-prefix=STEPS
; STEPS: --max-steps must be positive

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 9, ptr @late, ptr null }, { i32, ptr, ptr } { i32 1, ptr @early, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @early, ptr null }, { i32, ptr, ptr } { i32 9, ptr @late, ptr null }]
@early.text = constant [6 x i8] c"early\00"
@late.text = constant [5 x i8] c"late\00"
declare i32 @puts(ptr)

define void @early() {
  call i32 @puts(ptr @early.text)
  ret void
}

define void @late() {
  call i32 @puts(ptr @late.text)
  ret void
}

define i32 @main(i32 %argc, ptr %argv) {
  %last = sub i32 %argc, 1
  %slot = getelementptr ptr, ptr %argv, i32 %last
  %word = load ptr, ptr %slot
  call i32 @puts(ptr %word)
  ret i32 0
}

; RUN: lithe run --entry=first %s @late.text poison undef zeroinitializer | FileCheck %s --check-prefix=NAMED
; NAMED: i8 108
; RUN: not lithe run --entry=first %s 7 0 0 0 2>&1 | FileCheck %s --check-prefix=POINTER
; POINTER: "7" is not null, a global, or a buffer
; RUN: not lithe run --entry=first %s i7:1 0 0 0 2>&1 | FileCheck %s --check-prefix=ELEMENT
; ELEMENT: the elements of a buffer are i8,
; RUN: not lithe run --entry=first %s i8:0..300 0 0 0 2>&1 | FileCheck %s --check-prefix=WIDE
; WIDE: "256" is not a value of type i8
; RUN: not lithe run --entry=first %s null 2>&1 | FileCheck %s --check-prefix=COUNT
; COUNT: @first takes 4 arguments, not 1
; RUN: not lithe run --check-uniformity --entry=early %s 2>&1 | FileCheck %s --check-prefix=NO-WAVE
; NO-WAVE: --check-uniformity needs --wave
; RUN: not lithe run --check-uniformity --wave=32 --entry=early %s 2>&1 | FileCheck %s --check-prefix=NO-GPU
; NO-GPU: @early has a single lane on the module's target
define i8 @first(ptr %p, i8 %a, i8 %b, i8 %c) {
  %r = load i8, ptr %p
  ret i8 %r
}
