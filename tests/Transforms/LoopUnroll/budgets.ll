; The loops here are just too large for the thresholds on the RUN lines.
; RUN: opt -passes=loop-unroll -unroll-threshold=8 -S %s | FileCheck %s --check-prefixes=CHECK,FOLDED,ASKED,BOUNDED
; RUN: opt -passes=loop-unroll -unroll-threshold=8 -unroll-max-percent-threshold-boost=10 -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,TABLE
; RUN: opt -passes=loop-unroll -unroll-threshold=8 -unroll-max-iteration-count-to-analyze=3 -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,TABLE
; RUN: opt -passes=loop-unroll -pragma-unroll-threshold=1 -S %s | FileCheck %s --check-prefixes=CHECK,REFUSED
; RUN: opt -passes='loop-unroll<upperbound>' -S %s | FileCheck %s --check-prefixes=CHECK,COPIED
; RUN: opt -passes='loop-unroll<upperbound>' -unroll-max-upperbound=2 -S %s | FileCheck %s --check-prefixes=CHECK,BOUNDED

@table = constant [4 x i8] c"\00\01\00\00"

; The copies are worth more than their size, since the loads and branches in them fold.
; CHECK-LABEL: @sparse(
; FOLDED-NOT: load
; TABLE:      load i8, ptr %address
define void @sparse(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %address = getelementptr i8, ptr @table, i64 %i
  %weight = load i8, ptr %address
  %skip = icmp eq i8 %weight, 0
  br i1 %skip, label %step, label %use
use:
  store volatile i8 %weight, ptr %p
  br label %step
step:
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @pragma(
; ASKED:   store volatile i8 19
; REFUSED: phi
define void @pragma(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, 20
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @at_most_three(
; BOUNDED:    phi
; COPIED-NOT: phi
; COPIED:     store volatile i8 2
define void @at_most_three(ptr %p, i8 %x) {
entry:
  %n = and i8 %x, 3
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}
