; RUN: opt -passes='print<loops>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: Loop info for function 'nest':
; CHECK-NEXT: Loop at depth 1 containing: %outer<header>,%inner,%latch<latch><exiting>
; CHECK-NEXT: Loop at depth 2 containing: %inner<header><latch><exiting>
define void @nest(i1 %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %exit
exit:
  ret void
}

; A cycle with two entries is no natural loop.
; CHECK-LABEL: Loop info for function 'irreducible':
; CHECK-NOT: Loop at
define void @irreducible(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
}
