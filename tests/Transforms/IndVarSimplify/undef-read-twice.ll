; RUN: opt -passes=indvars -S %s | FileCheck %s

; Each use of undef may see another number, so x < 10 ? x : 10 may exceed 10, and x - x need not be 0.

target datalayout = "e-n8:16:32:64"

declare void @use(i8)
declare void @use.wide(i64)
declare void @use.bit(i1)
declare i1 @more()

; CHECK-LABEL: @minimum_of_undef(
; CHECK:       %sum = add i8 {{%.+}}, %least
; CHECK-NEXT:  %wide = sext i8 %sum to i64
; CHECK:       %less = icmp slt i8 %sum, 7
; CHECK:       %quotient = sdiv i8 %sum, 3
; CHECK:       %rest = urem i8 %sum, 20
; CHECK:       %clamped = call i8 @llvm.uadd.sat.i8(i8 %sum, i8 5)
; CHECK:       %exitcond = icmp ne
define void @minimum_of_undef(i8 %x) {
entry:
  %small = icmp ult i8 %x, 10
  %least = select i1 %small, i8 %x, i8 10
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = add i8 %i, %least
  %wide = sext i8 %sum to i64
  call void @use.wide(i64 %wide)
  %less = icmp slt i8 %sum, 7
  call void @use.bit(i1 %less)
  %quotient = sdiv i8 %sum, 3
  call void @use(i8 %quotient)
  %rest = urem i8 %sum, 20
  call void @use(i8 %rest)
  %clamped = call i8 @llvm.uadd.sat.i8(i8 %sum, i8 5)
  call void @use(i8 %clamped)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @minimum(
; CHECK:       %sum = add nuw nsw i8 %i, %least
define void @minimum(i8 noundef %x) {
entry:
  %small = icmp ult i8 %x, 10
  %least = select i1 %small, i8 %x, i8 10
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = add i8 %i, %least
  call void @use(i8 %sum)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @starts_at_a_difference(
; CHECK:       %j = phi i8 [ %five, %entry ], [ %j.next, %loop ]
; CHECK:       %wide = zext i8 %j to i64
; CHECK:       %j.next = add i8 %j, 1
; CHECK-NEXT:  %next = add nuw nsw i8 %i, 1
define void @starts_at_a_difference(i8 %x) {
entry:
  %end = add i8 %x, 5
  %five = sub i8 %end, %x
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %j = phi i8 [ %five, %entry ], [ %j.next, %loop ]
  %wide = zext i8 %j to i64
  call void @use.wide(i64 %wide)
  %j.next = add i8 %j, 1
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The two variables have one recurrence, but only the second is sure to start at 5.
; CHECK-LABEL: @congruent_but_for_undef(
; CHECK:       [[K:%.+]] = phi i8 [ 5, %entry ]
; CHECK:       call void @use(i8 [[K]])
define void @congruent_but_for_undef() {
entry:
  %either = select i1 undef, i8 1, i8 2
  %end = add i8 %either, 5
  %five = sub i8 %end, %either
  br label %loop
loop:
  %j = phi i8 [ %five, %entry ], [ %j.next, %loop ]
  %k = phi i8 [ 5, %entry ], [ %k.next, %loop ]
  call void @use(i8 %j)
  call void @use(i8 %k)
  %j.next = add i8 %j, 1
  %k.next = add i8 %k, 1
  %more = call i1 @more()
  br i1 %more, label %loop, label %done
done:
  ret void
}
