; RUN: opt -passes=instcombine -verify-each -check-semantics -S %s | FileCheck %s

; A phi of "next * start" is "iv * start", where iv starts at 1. In i1, 1 * 1 overflows as a signed product, so the
; new product must not keep nsw.

declare i1 @again(i1)
declare i1 @again8(i8)

define void @boolean(i1 %start, i1 %step) {
; CHECK-LABEL: @boolean(
; CHECK:         [[P:%.*]] = and i1 %iv, %start
; CHECK:         call i1 @again(i1 [[P]])
entry:
  br label %loop

loop:
  %p = phi i1 [ %start, %entry ], [ %product, %loop ]
  %iv = phi i1 [ true, %entry ], [ %next, %loop ]
  %more = call i1 @again(i1 %p)
  %next = xor i1 %iv, %step
  %product = mul nsw i1 %next, %start
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

define void @byte(i8 %start, i8 %step) {
; CHECK-LABEL: @byte(
; CHECK:         [[P:%.*]] = mul nsw i8 %iv, %start
; CHECK:         call i1 @again8(i8 [[P]])
entry:
  br label %loop

loop:
  %p = phi i8 [ %start, %entry ], [ %product, %loop ]
  %iv = phi i8 [ 1, %entry ], [ %next, %loop ]
  %more = call i1 @again8(i8 %p)
  %next = xor i8 %iv, %step
  %product = mul nsw i8 %next, %start
  br i1 %more, label %loop, label %exit

exit:
  ret void
}
