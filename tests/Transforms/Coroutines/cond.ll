; In a module without coroutines, coro-cond runs nothing.
; RUN: opt '-passes=coro-cond(globaldce),function(instsimplify)' -S %s | FileCheck %s

; CHECK: define internal i32 @unused(
; CHECK-NEXT: ret i32 %x
define internal i32 @unused(i32 %x) {
  %y = add i32 %x, 0
  ret i32 %y
}
