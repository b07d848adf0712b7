; A loop ID applies to every back edge of its branch. What one loop promises must not come to close another.
; RUN: opt -S -passes=simplifycfg -verify-each %s | FileCheck %s
; RUN: opt -S -O3 %s | FileCheck %s --check-prefix=O3 --implicit-check-not=unreachable

; for (;;) { q = p; while (q = *q); } in C, where only the inner loop must end.
; CHECK-LABEL: @endless_outer_loop(
; CHECK: br i1 %more, label %inner, label %outer{{$}}
; O3-LABEL: @endless_outer_loop(
; O3: br i1 %more.not, label %outer, label %inner{{$}}
define void @endless_outer_loop(ptr %p) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %q = phi ptr [ %p, %outer ], [ %next, %latch ]
  %next = load ptr, ptr %q
  %more = icmp ne ptr %next, null
  br i1 %more, label %latch, label %end
latch:
  br label %inner, !llvm.loop !0
end:
  br label %outer
}

; CHECK-LABEL: @only_outer_is_parallel(
; CHECK: br i1 %more, label %inner, label %outer{{$}}
define void @only_outer_is_parallel(ptr %p) {
entry:
  br label %first
first:
  br label %outer
outer:
  %row = phi ptr [ %p, %first ], [ %row.next, %end ]
  %row.next = getelementptr i8, ptr %row, i64 1
  br label %inner
inner:
  %old = load i8, ptr %row, !llvm.access.group !4
  %new = add i8 %old, 1
  store i8 %new, ptr %row, !llvm.access.group !4
  %more = icmp ne i8 %new, 0
  br i1 %more, label %inner, label %end
end:
  br label %outer, !llvm.loop !2
}

; Both tests become one branch, which also takes the back edge that promised nothing.
; CHECK-LABEL: @joined_tests(
; CHECK: br i1 %or.cond, label %loop, label %exit{{$}}
define void @joined_tests(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %loop, label %second, !llvm.loop !5
second:
  %equal = icmp eq i32 %v, %n
  br i1 %equal, label %loop, label %exit
exit:
  ret void
}

; The test at the end of the inner loop and the one that closes the outer become one switch.
; CHECK-LABEL: @merged_into_switch(
; CHECK: i32 0, label %inner
; CHECK: ]{{$}}
define void @merged_into_switch(ptr %p) {
entry:
  br label %outer
outer:
  %first = load ptr, ptr %p
  br label %inner
inner:
  %q = phi ptr [ %first, %outer ], [ %next, %inner ]
  %next = load ptr, ptr %q
  %key = load i32, ptr %next, !noundef !{}
  %more = icmp eq i32 %key, 0
  br i1 %more, label %inner, label %end, !llvm.loop !7
end:
  %done = icmp eq i32 %key, 5
  br i1 %done, label %exit, label %outer
exit:
  ret void
}

; The inner loop loses a block, but gains no back edge of the outer.
; CHECK-LABEL: @inner_loop_stays_apart(
; CHECK: br i1 %more, label %inner, label %end, !llvm.loop
define void @inner_loop_stays_apart(ptr %p) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %q = phi ptr [ %p, %outer ], [ %next, %latch ]
  %next = load ptr, ptr %q
  %more = icmp ne ptr %next, null
  br i1 %more, label %latch, label %end
latch:
  br label %inner, !llvm.loop !8
end:
  store ptr %p, ptr %q
  br label %outer
}

; CHECK-LABEL: @exit_closes_no_loop(
; CHECK: br i1 %more, label %loop, label %exit, !llvm.loop
define void @exit_closes_no_loop(ptr %p, i1 %enter) {
entry:
  br i1 %enter, label %loop, label %exit
loop:
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %end, !llvm.loop !6
end:
  br label %exit
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.parallel_accesses", !4}
!4 = distinct !{}
!5 = distinct !{!5, !1}
!6 = distinct !{!6, !1}
!7 = distinct !{!7, !1}
!8 = distinct !{!8, !1}
