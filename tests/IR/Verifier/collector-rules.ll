; One broken rule of the intrinsics for garbage collectors in each function.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare i8 @f(i8)

; CHECK: error: gcroot takes an alloca and a constant
define void @root(ptr %p) gc "shadow-stack" {
  call void @llvm.gcroot(ptr %p, ptr null)
  ret void
}

; CHECK: error: this intrinsic needs a function with a gc
define void @no_collector(ptr %p) {
  call ptr @llvm.gcread(ptr %p, ptr %p)
  ret void
}

; CHECK: error: the target of a statepoint needs an elementtype
define void @untyped() gc "coreclr" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr @f, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK: error: the statepoint passes the wrong number of arguments
define void @too_few() gc "coreclr" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 (i8)) @f, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK: error: an argument does not have the type that the statepoint's target takes
define void @mistyped() gc "coreclr" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 (i8)) @f, i32 1, i32 0, i16 0, i32 0, i32 0)
  ret void
}

; CHECK: error: gc.result must have the type that the statepoint's target returns
define void @result() gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i8 (i8)) @f, i32 1, i32 0, i8 0, i32 0, i32 0)
  call i16 @llvm.experimental.gc.result(token %t)
  ret void
}

; CHECK: error: an index is past the statepoint's live values
define void @index(ptr %p) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  call ptr @llvm.experimental.gc.relocate(token %t, i32 0, i32 1)
  ret void
}

; CHECK: error: gc.relocate cannot change a pointer's type
define void @moved(ptr %p) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %t, i32 0, i32 0)
  ret void
}
