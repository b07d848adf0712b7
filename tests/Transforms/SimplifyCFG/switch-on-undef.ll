; RUN: opt -passes=simplifycfg -verify-each -check-semantics -S %s | FileCheck %s
; Comparing "undef | 8" with 1 or 2 gives false, but a switch on it is undefined behaviour.

declare void @a()
declare void @b()
declare void @c()

; CHECK-LABEL: @one_condition(
; CHECK: [[X:%.+]] = freeze i8 %x
; CHECK-NEXT: switch i8 [[X]],
define void @one_condition(i8 %x) {
  %is1 = icmp eq i8 %x, 1
  %is4 = icmp eq i8 %x, 4
  %either = or i1 %is1, %is4
  br i1 %either, label %yes, label %done
yes:
  call void @a()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @else_if(
; CHECK: [[X:%.+]] = freeze i8 %x
; CHECK-NEXT: switch i8 [[X]],
define void @else_if(i8 %x) {
  %is1 = icmp eq i8 %x, 1
  br i1 %is1, label %one, label %else
else:
  %is2 = icmp eq i8 %x, 2
  br i1 %is2, label %two, label %done
one:
  call void @a()
  br label %done
two:
  call void @b()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @defined(
; CHECK-NOT: freeze
; CHECK: switch i8 %x,
define void @defined(i8 noundef %x) {
  %is1 = icmp eq i8 %x, 1
  %is4 = icmp eq i8 %x, 4
  %either = or i1 %is1, %is4
  br i1 %either, label %yes, label %done
yes:
  call void @a()
  br label %done
done:
  ret void
}

; The freeze that one rule adds does not keep its switch from merging with other tests.
; CHECK-LABEL: @still_merges(
; CHECK: [[X:%.+]] = freeze i8 %x
; CHECK-NEXT: switch i8 [[X]],
; CHECK-DAG: i8 1, label %one
; CHECK-DAG: i8 2, label %two
; CHECK-DAG: i8 5, label %two
; CHECK-DAG: i8 7, label %seven
; CHECK: ]
define void @still_merges(i8 %x) {
  %is1 = icmp eq i8 %x, 1
  br i1 %is1, label %one, label %else
else:
  %is2 = icmp eq i8 %x, 2
  %is5 = icmp eq i8 %x, 5
  %either = or i1 %is2, %is5
  br i1 %either, label %two, label %last
last:
  %is7 = icmp eq i8 %x, 7
  br i1 %is7, label %seven, label %done
one:
  call void @a()
  br label %done
two:
  call void @b()
  br label %done
seven:
  call void @c()
  br label %done
done:
  ret void
}
