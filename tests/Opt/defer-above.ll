; RUN: opt -passes='cgscc(function<defer-above=2>(mem2reg))' -debug-pass-manager -S %s 2>&1 | FileCheck %s

; @small has its turn before its caller, and @large when the walk ends.
; CHECK-NOT: mem2reg on function @large
; CHECK: mem2reg on function @small
; CHECK-NEXT: mem2reg on function @main
; CHECK-NEXT: mem2reg on function @large
; CHECK-NOT: alloca

define void @small() {
  %slot = alloca i8
  ret void
}

define void @large() {
  %slot = alloca i8
  store i8 0, ptr %slot
  ret void
}

define void @main(ptr %other) {
  call void @call_both(ptr @small, ptr @large)
  ret void
}

declare void @call_both(ptr, ptr)
