; RUN: opt -passes=globalopt -verify-each -S < %s | FileCheck %s
; A variable stays in the kind of memory that the program needs it in.

; Shared memory cannot be initialized, so the constructor has to run.
; CHECK-DAG: @shared = {{.*}}addrspace(3) global i32 undef
@shared = addrspace(3) global i32 undef
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

; CHECK-DAG: @pair.0 = internal unnamed_addr global i32 0 [[PLACE:#[0-9]+]]
@pair = internal global { i32, i32 } zeroinitializer "bss-section"="fast"

@last = internal global i32 0

define internal void @start() {
  store i32 1, ptr addrspace(3) @shared
  ret void
}

define i32 @exchange(i32 %new) {
  %old = load i32, ptr @pair
  store i32 %new, ptr @pair
  ret i32 %old
}

declare i32 @save(ptr) returns_twice nosync
declare void @jump(ptr) nosync

; After the second return, the load sees the second store.
; CHECK: define i32 @twice(
; CHECK-NEXT: store i32 0, ptr @last
define i32 @twice(ptr %place, i32 %n) norecurse {
  store i32 0, ptr @last
  call i32 @save(ptr %place)
  %seen = load i32, ptr @last
  store i32 %n, ptr @last
  call void @jump(ptr %place)
  ret i32 %seen
}

; CHECK: attributes [[PLACE]] = { "bss-section"="fast" }
