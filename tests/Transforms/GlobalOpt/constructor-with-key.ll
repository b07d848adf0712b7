; A constructor with a key does not run if the linker takes the key from another module, whose own constructor then
; counts. So its stores cannot become initializers.
; RUN: opt -passes=globalopt -verify-each -S %s | FileCheck %s

$key = comdat any

; CHECK: @llvm.global_ctors = appending global [1 x {{.*}} ptr @count_key, ptr @key }]
; CHECK: @count = local_unnamed_addr global i32 10
@llvm.global_ctors = appending global [3 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @idle, ptr @key },
  { i32, ptr, ptr } { i32 2, ptr @start, ptr null },
  { i32, ptr, ptr } { i32 3, ptr @count_key, ptr @key }
]
@key = linkonce_odr global i32 0, comdat
@count = global i32 0

define internal void @idle() comdat($key) {
  ret void
}

define internal void @start() {
  store i32 10, ptr @count
  ret void
}

define internal void @count_key() comdat($key) {
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret void
}
