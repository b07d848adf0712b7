; RUN: opt -passes=argpromotion -S %s | FileCheck %s

; The caller's load would be a plain one.
; CHECK-LABEL: @unordered(ptr %p)
define internal i32 @unordered(ptr %p) {
  %v = load atomic i32, ptr %p unordered, align 4
  ret i32 %v
}

; CHECK-LABEL: @volatile(ptr %p)
define internal i32 @volatile(ptr %p) {
  %v = load volatile i32, ptr %p
  ret i32 %v
}

; Two steps, each of which replaces all calls.
; CHECK-LABEL: @twice_indirect(i32 %p.0.val.0.val)
define internal i32 @twice_indirect(ptr %p) {
  %q = load ptr, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}

@number = global i32 1
@pointer = global ptr @number

define void @caller(ptr %p) {
  call i32 @unordered(ptr %p)
  call i32 @volatile(ptr %p)
  call i32 @twice_indirect(ptr %p)
  call i32 @twice_indirect(ptr %p)
  ret void
}

define i32 @passes_a_global() {
  %v = call i32 @twice_indirect(ptr @pointer)
  ret i32 %v
}
