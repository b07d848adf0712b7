; An indirectbr goes to the address that it is given, so it cannot be pointed at another block.
; RUN: opt -S -passes=loop-deletion -verify-each %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %exit
define void @f() {
entry:
  indirectbr ptr blockaddress(@f, %loop), [label %loop]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, 9
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
