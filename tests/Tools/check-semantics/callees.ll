; An unknown callee does what its attributes allow, so a pass that assumes more is caught, and one that does not is not.
; RUN: split-file %s %t
; RUN: cat %t/declarations.ll %t/old.ll > %t/before.ll && cat %t/declarations.ll %t/new.ll > %t/after.ll
; RUN: not opt -refines=%t/before.ll %t/after.ll 2>&1 | FileCheck %s

; CHECK:      semantics: 3 checked, 0 could not be run, 5 wrong
; CHECK-NEXT: error: @assembly has changed its meaning
; CHECK:      @too_aligned has changed its meaning
; CHECK:      @read_after_write has changed its meaning
; CHECK:      @printed_too_late has changed its meaning
; CHECK:        before: has printed 1 bytes at @event()
; CHECK:      @hangs has changed its meaning
; CHECK:        after: does not end

;--- declarations.ll
declare noalias nonnull ptr @allocate(i64, i64 allocalign) allocsize(0)
declare void @fill(ptr initializes((0, 4)))
declare nonnull ptr @pass(ptr returned)
declare i8 @peek(ptr) memory(read) nounwind willreturn
declare void @event()
declare i32 @putchar(i32)

;--- old.ll
define i8 @allocated() {
  %p = call ptr @allocate(i64 1000, i64 32)
  %last = getelementptr i8, ptr %p, i64 992
  %r = load i8, ptr %last, align 1
  ret i8 %r
}
define void @initialized(ptr %p) {
  store i32 1, ptr %p
  call void @fill(ptr %p)
  ret void
}
define ptr @passed_back(ptr %p) {
  %r = call ptr @pass(ptr %p)
  ret ptr %r
}
define i8 @assembly(i8 %x) {
  %r = call i8 asm sideeffect "in $0", "=r"()
  ret i8 %r
}
define i8 @too_aligned(ptr %p) {
  %r = load i8, ptr %p, align 1
  ret i8 %r
}
define i8 @read_after_write(ptr %p, ptr %q) {
  store i8 1, ptr %q
  %r = call i8 @peek(ptr %p)
  ret i8 %r
}
define void @printed_too_late() {
  call i32 @putchar(i32 65)
  call void @event()
  ret void
}
define void @hangs() {
  ret void
}

;--- new.ll
define i8 @allocated() {
  %p = call ptr @allocate(i64 1000, i64 32)
  %last = getelementptr inbounds i8, ptr %p, i64 992
  %r = load i8, ptr %last, align 32
  ret i8 %r
}
define void @initialized(ptr %p) {
  call void @fill(ptr %p)
  ret void
}
define ptr @passed_back(ptr %p) {
  %r = call ptr @pass(ptr %p)
  ret ptr %p
}
define i8 @assembly(i8 %x) {
  ret i8 %x
}
define i8 @too_aligned(ptr %p) {
  %r = load i8, ptr %p, align 32
  ret i8 %r
}
define i8 @read_after_write(ptr %p, ptr %q) {
  %r = call i8 @peek(ptr %p)
  store i8 1, ptr %q
  ret i8 %r
}
define void @printed_too_late() {
  call void @event()
  call i32 @putchar(i32 65)
  ret void
}
define void @hangs() {
  br label %loop
loop:
  br label %loop
}
