; RUN: opt -passes=function-attrs -S < %s | FileCheck %s
; A musttail call passes on the variadic arguments, which may be pointers. A plain call does not.

declare void @fill(i32, ...) memory(argmem: write)

; CHECK: Function Attrs: {{.*}}memory(argmem: write)
; CHECK: Function Attrs: {{.*}}memory(argmem: write)
; CHECK-NEXT: define void @forwards(
define void @forwards(i32 %n, ...) {
  musttail call void (i32, ...) @fill(i32 %n, ...)
  ret void
}

; CHECK: Function Attrs: {{.*}}memory(none)
; CHECK-NEXT: define void @drops(
define void @drops(i32 %n, ...) {
  call void (i32, ...) @fill(i32 %n)
  ret void
}
