; RUN: opt -passes=adce -S %s | FileCheck %s --check-prefixes=CHECK,KEEP
; RUN: opt -passes=adce -adce-remove-loops -S %s | FileCheck %s --check-prefixes=CHECK,REMOVE

; CHECK-LABEL: @idle(
; CHECK:       loop:
; KEEP:          br i1 %done, label %exit, label %loop
; REMOVE-NEXT:   br label %exit
define i8 @idle(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %n
}

; The result depends on the number of rounds.
; CHECK-LABEL: @counts(
; CHECK:         br i1 %done, label %exit, label %loop
define i8 @counts(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i8 %i
}

; CHECK-LABEL: @has_no_exit(
; CHECK:         br i1 %c, label %loop, label %exit
; CHECK:       loop:
; CHECK-NEXT:    br label %loop
define void @has_no_exit(i1 %c) {
  br i1 %c, label %loop, label %exit
loop:
  br label %loop
exit:
  ret void
}
