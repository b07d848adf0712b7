; RUN: opt -passes=fix-irreducible -verify-each -check-semantics -S %s | FileCheck %s

; Only the loop at %inner must end. Its branch also becomes the latch of the new loop, which need not.
; CHECK-LABEL: @latch_of_another_loop(
; CHECK:         br i1 %again, label %inner, label %irr.guard{{$}}
define void @latch_of_another_loop(i1 %c, i1 %again) {
entry:
  br i1 %c, label %inner.start, label %outer
outer:
  br label %inner.start
inner.start:
  br label %inner
inner:
  br i1 %again, label %inner, label %outer, !llvm.loop !0
}

; A jump into the middle of a loop leaves it the same loop.
; CHECK-LABEL: @own_latch(
; CHECK:         br i1 %again, label %irr.guard, label %exit, !llvm.loop
define void @own_latch(i1 %c, i1 %again) {
entry:
  br i1 %c, label %middle, label %top
top:
  br label %middle
middle:
  br i1 %again, label %top, label %exit, !llvm.loop !2
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !1}
