; RUN: opt -passes='cgscc(devirt<4>(inline,function(mem2reg)))' -S %s | FileCheck %s --check-prefix=REPEAT
; RUN: opt -passes='cgscc(inline,function(mem2reg))' -S %s | FileCheck %s --check-prefix=ONCE

define i8 @answer() {
  ret i8 42
}

; REPEAT-LABEL: @indirect(
; REPEAT-NEXT: ret i8 42
; ONCE-LABEL: @indirect(
; ONCE-NEXT: call i8 @answer()
define i8 @indirect() {
  %slot = alloca ptr
  store ptr @answer, ptr %slot
  %f = load ptr, ptr %slot
  %r = call i8 %f()
  ret i8 %r
}
