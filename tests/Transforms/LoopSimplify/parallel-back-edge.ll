; Joined back edges promise parallel accesses only if all of them did.
; RUN: opt -passes=loop-simplify -verify-each -S %s | FileCheck %s

; CHECK-LABEL: @one_edge(
; CHECK: br label %loop, !llvm.loop [[ONE:![0-9]+]]
define void @one_edge(ptr %p) {
entry:
  br label %loop
loop:
  %again = load i1, ptr %p, !llvm.access.group !2
  br i1 %again, label %loop, label %other, !llvm.loop !0
other:
  store i1 true, ptr %p, !llvm.access.group !2
  br label %loop
}

; CHECK-LABEL: @both_edges(
; CHECK: br label %loop, !llvm.loop [[BOTH:![0-9]+]]
define void @both_edges(ptr %p) {
entry:
  br label %loop
loop:
  %again = load i1, ptr %p, !llvm.access.group !2
  br i1 %again, label %loop, label %other, !llvm.loop !0
other:
  br label %loop, !llvm.loop !0
}

; CHECK: [[ONE]] = distinct !{[[ONE]]}
; CHECK: [[BOTH]] = distinct !{[[BOTH]], [[PARALLEL:![0-9]+]]}
; CHECK: [[PARALLEL]] = !{!"llvm.loop.parallel_accesses",
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
