; RUN: opt -passes=transform-warning -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=warning

; CHECK: warning: <unknown>:0:0: loop not unrolled: the transformation that it asks for is disabled, not built, or not legal here
; CHECK: warning: {{.*}} loop not unroll-and-jammed
; CHECK: warning: {{.*}} loop not vectorized
; CHECK: warning: {{.*}} loop not distributed
define void @asks_for_everything(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK: warning: {{.*}} loop not interleaved
define void @asks_only_to_interleave(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

define void @has_been_served(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}, !{!"llvm.loop.unroll_and_jam.enable"}, !3,
                !{!"llvm.loop.distribute.enable", i1 true}}
!1 = distinct !{!1, !3, !{!"llvm.loop.vectorize.width", i32 1}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.count", i32 1}, !3, !{!"llvm.loop.isvectorized", i32 1},
                !{!"llvm.loop.distribute.enable", i1 false}}
!3 = !{!"llvm.loop.vectorize.enable", i1 true}
