; Each old function breaks a promise, or does what an optimizer can know to have no effect. None is reported.
; RUN: split-file %s %t
; RUN: opt -refines=%t/old.ll %t/new.ll 2>&1 | FileCheck %s

; CHECK: semantics: {{.*}}, 0 wrong

;--- old.ll
@slot = global ptr null
@one = constant i8 1
@two = constant i8 2
declare void @quit() noreturn nounwind
declare void @through(ptr) memory(argmem: readwrite) willreturn
declare void @publish(ptr) memory(argmem: read, inaccessiblemem: write)

define void @stored(ptr captures(none) %p) {
  store ptr %p, ptr @slot
  ret void
}
define ptr @returned(ptr nonnull captures(none) %p) {
  ret ptr %p
}
define void @does_not_return() willreturn {
  call void @quit()
  unreachable
}
define void @only_constants() {
  call void @through(ptr @one)
  call void @through(ptr @two)
  ret void
}
define void @idempotent(ptr %p) {
  call void @publish(ptr %p)
  call void @publish(ptr %p)
  ret void
}
define i32 @abs(i32 %x) {
  ret i32 0
}

;--- new.ll
@slot = global ptr null
@one = constant i8 1
@two = constant i8 2
declare void @through(ptr) memory(argmem: readwrite) willreturn
declare void @publish(ptr) memory(argmem: read, inaccessiblemem: write)

define void @stored(ptr captures(none) %p) {
  store ptr poison, ptr @slot
  ret void
}
define ptr @returned(ptr nonnull captures(none) %p) {
  ret ptr poison
}
define void @does_not_return() willreturn {
  unreachable
}
define void @only_constants() {
  call void @through(ptr @two)
  call void @through(ptr @one)
  ret void
}
define void @idempotent(ptr %p) {
  call void @publish(ptr %p)
  ret void
}
define i32 @abs(i32 noundef %x) {
  ret i32 0
}
