; RUN: opt -passes=ipsccp -verify-each -S %s | FileCheck %s
; Argument memory that becomes a library's variable may be errno. A variable of the module's own is not.

@status = external global i32
@own = internal global i32 0

; CHECK: ; Function Attrs: memory(write, inaccessiblemem: none, target_mem0: none,
; CHECK-NEXT: define internal void @set_status(
define internal void @set_status(ptr %p) memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}

; CHECK: ; Function Attrs: memory(write, inaccessiblemem: none, errnomem: none,
; CHECK-NEXT: define internal void @set_own(
define internal void @set_own(ptr %p) memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}

define void @caller() {
  call void @set_status(ptr @status)
  call void @set_own(ptr @own)
  ret void
}
