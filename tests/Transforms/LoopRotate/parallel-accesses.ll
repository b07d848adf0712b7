; The header joins the iteration before its own. What it hands to the body then crosses the back edge.
; RUN: opt -S -passes=loop-rotate -verify-each %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK: body:
; CHECK: load i32, ptr %p{{.*}}, !llvm.access.group
; CHECK: store i32 1, ptr %p, align 4{{$}}
; CHECK: load i64, ptr %bound, align 8, !llvm.access.group
define void @f(ptr %a, ptr %bound) {
entry:
  br label %header
header:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %p = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %p, !llvm.access.group !2
  %n = load i64, ptr %bound, align 8, !llvm.access.group !2
  %done = icmp eq i64 %i, %n
  br i1 %done, label %exit, label %body
body:
  %v = load i32, ptr %p, !llvm.access.group !2
  %twice = shl i32 %v, 1
  store i32 %twice, ptr %p, !llvm.access.group !2
  %next = add i64 %i, 1
  br label %header, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
