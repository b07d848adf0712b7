; RUN: opt -passes=globalopt -S %s | FileCheck %s
; The first constructor is in another module and may read @state, so the second must wait too.

; CHECK: @state = local_unnamed_addr global i32 0
; CHECK: @llvm.global_ctors = appending global [2 x
@state = global i32 0
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 2, ptr @second, ptr null }, { i32, ptr, ptr } { i32 1, ptr @first, ptr null }]

declare void @first()

define internal void @second() {
  store i32 1, ptr @state
  ret void
}
