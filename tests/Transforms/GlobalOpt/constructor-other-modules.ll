; Only externally_initialized says that a variable may have changed before a constructor runs.
; RUN: opt -passes=globalopt -verify-each -S %s | FileCheck %s

; CHECK: @plain = {{.*}}global i32 1
; CHECK: @shared = {{.*}}externally_initialized global i32 0
; CHECK: @llvm.global_ctors = appending global [1 x {{.*}} ptr @set_shared,
@plain = global i32 0
@shared = externally_initialized global i32 0
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 200, ptr @set_plain, ptr null }, { i32, ptr, ptr } { i32 300, ptr @set_shared, ptr null }]

define internal void @set_plain() {
  store i32 1, ptr @plain
  ret void
}

define internal void @set_shared() {
  store i32 1, ptr @shared
  ret void
}
