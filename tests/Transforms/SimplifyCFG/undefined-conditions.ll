; RUN: opt -passes=simplifycfg -S %s 2>&1 | FileCheck %s --implicit-check-not=warning

; Threading one poison condition through another, and merging the branches again, could go on for ever.
; CHECK-LABEL: @settles(
; CHECK: ret void
define void @settles() {
entry:
  br label %outer
outer:
  br i1 undef, label %latch, label %inner
inner:
  br i1 poison, label %inner, label %latch
latch:
  br i1 poison, label %exit, label %outer
exit:
  ret void
}
