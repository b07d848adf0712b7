; An indirectbr goes to the address that it is given, so it cannot be pointed at the first of the new loops.
; RUN: opt -S -passes=loop-distribute -enable-loop-distribute -verify-each %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop.ph.part1
define void @f(ptr noalias %a, ptr noalias %b) {
entry:
  indirectbr ptr blockaddress(@f, %loop), [label %loop]
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %from = getelementptr inbounds i32, ptr %a, i64 %i
  %to = getelementptr inbounds i32, ptr %a, i64 %next
  %v = load i32, ptr %from
  store i32 %v, ptr %to
  %other = getelementptr inbounds i32, ptr %b, i64 %i
  store i32 1, ptr %other
  %done = icmp eq i64 %i, 9
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
