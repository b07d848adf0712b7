; RUN: opt -passes=lcssa -S < %s | FileCheck %s

; Only the value that is used after the loop gets a phi.
; CHECK-LABEL: @one_result(
; CHECK:       done:
; CHECK-NEXT:    %v.lcssa = phi i8 [ %v, %loop ]
; CHECK-NEXT:    add i8 %v.lcssa, %x
define i8 @one_result(i8 %x, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = mul i8 %i, %i
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  %r = add i8 %v, %x
  ret i8 %r
}
