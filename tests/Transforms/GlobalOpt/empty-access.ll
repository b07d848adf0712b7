; RUN: opt -passes=globalopt -S %s | FileCheck %s

; @pointer is null or @target. An access of no bytes may be at null, which has every alignment.

@pointer = internal global ptr null
@target = global i8 0, align 1

define void @set() {
  store ptr @target, ptr @pointer
  ret void
}

; CHECK-LABEL: @empty() local_unnamed_addr
; CHECK: store {} zeroinitializer, ptr %p, align 16
define void @empty() {
  %p = load ptr, ptr @pointer
  store {} zeroinitializer, ptr %p, align 16
  ret void
}

; CHECK-LABEL: @byte(
; CHECK-NEXT: store i8 1, ptr @target
define void @byte() {
  %p = load ptr, ptr @pointer
  store i8 1, ptr %p
  ret void
}
