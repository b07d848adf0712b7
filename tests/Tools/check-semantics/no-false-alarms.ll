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
define ptr @returned(ptr captures(none) %p) {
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
define i64 @address(ptr captures(none) %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
define dereferenceable(1) ptr @own_stack() {
  %slot = alloca i8
  ret ptr %slot
}
define void @listed(ptr %f) {
  call void %f(ptr null), !callees !{ptr @publish}
  ret void
}
define i32 @only_the_sign() {
  %r = call i32 @memcmp(ptr @one, ptr @two, i64 1)
  ret i32 %r
}
define i64 @freed() {
  %p = call ptr @malloc(i64 1)
  %r = ptrtoint ptr %p to i64
  call void @free(ptr %p)
  ret i64 %r
}
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @malloc(i64)
declare void @free(ptr)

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
define ptr @returned(ptr captures(none) %p) {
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
define i64 @address(ptr captures(none) %p) {
  unreachable
}
define dereferenceable(1) ptr @own_stack() {
  unreachable
}
define void @listed(ptr %f) {
  call void @publish(ptr null)
  ret void
}
define i32 @only_the_sign() {
  ret i32 -11
}
define i64 @freed() {
  %p = call ptr @malloc(i64 1)
  call void @free(ptr %p)
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
declare ptr @malloc(i64)
declare void @free(ptr)
