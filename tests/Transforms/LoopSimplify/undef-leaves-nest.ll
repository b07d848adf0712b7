; RUN: opt -passes=loop-simplify -verify-each -S %s | FileCheck %s

declare void @work()

; A branch on undef leaves its loop, however deep that lies. One that leaves no loop stays.
; CHECK-LABEL: define void @nest(
; CHECK: br i1 undef, label %arm, label %test
; CHECK: br i1 false, label %inner, label %latch
; CHECK: br i1 true, label %exit, label %outer
define void @nest() {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 undef, label %arm, label %test
arm:
  call void @work()
  br label %test
test:
  br i1 undef, label %inner, label %latch
latch:
  br i1 undef, label %exit, label %outer
exit:
  ret void
}
