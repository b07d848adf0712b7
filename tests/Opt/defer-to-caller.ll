; RUN: opt -passes='cgscc(inline,function<defer-to-caller>(mem2reg))' -debug-pass-manager -S %s 2>&1 | FileCheck %s

; @moves is optimized only as a part of @main. @stays cannot be inlined, and has its turn at the end.
; CHECK-NOT: mem2reg on function @{{moves|stays}}
; CHECK: mem2reg on function @main
; CHECK-NEXT: mem2reg on function @stays
; CHECK-NOT: alloca

define internal void @moves() {
  %slot = alloca i8
  store i8 0, ptr %slot
  ret void
}

define internal void @stays() "target-features"="+avx" {
  %slot = alloca i8
  ret void
}

define void @main() {
  call void @moves()
  call void @stays()
  ret void
}
