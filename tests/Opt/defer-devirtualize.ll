; RUN: opt -passes='cgscc(devirt<2>(inline,function<defer-above=2>(mem2reg)))' -S %s | FileCheck %s
; RUN: opt -passes='cgscc(inline,function<defer-above=2>(mem2reg))' -S %s | FileCheck %s --check-prefix=ONCE

; A call that becomes direct only when a deferred function has its turn is still inlined, if devirt asks for that.
; CHECK-LABEL: @large(
; CHECK-NEXT: ret i32 7
; ONCE-LABEL: @large(
; ONCE-NEXT: call i32 @seven()
define i32 @large() {
  %slot = alloca ptr
  store ptr @seven, ptr %slot
  %callee = load ptr, ptr %slot
  %result = call i32 %callee()
  ret i32 %result
}

define i32 @seven() {
  ret i32 7
}
