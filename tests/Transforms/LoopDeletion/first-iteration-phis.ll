; RUN: opt -passes=loop-deletion -verify-each -S %s | FileCheck %s

; The first iteration is followed through a phi that merges one value with undef or poison. The program keeps the phi.

declare void @work()
declare void @llvm.assume(i1)

; With %x = 255 and %c false, nothing is above %x and the loop repeats. %more is poison then, but is not used.
; CHECK-LABEL: @undef_is_not_poison(
; CHECK:       br i1 %above, label %done, label %head
define void @undef_is_not_poison(i1 %c, i8 noundef %x) {
entry:
  %more = add nuw i8 %x, 1
  br label %head
head:
  %bound = phi i8 [ %x, %entry ], [ 0, %join ]
  %take = phi i1 [ %c, %entry ], [ true, %join ]
  call void @work()
  br i1 %take, label %side, label %join
side:
  br label %join
join:
  %v = phi i8 [ undef, %head ], [ %more, %side ]
  %above = icmp ugt i8 %v, %bound
  br i1 %above, label %done, label %head
done:
  ret void
}

; %low is not zero where it is computed. With %x = 0 it is not computed, %chosen is 0 and the loop repeats.
; CHECK-LABEL: @fact_of_another_path(
; CHECK:       br i1 %set, label %done, label %head
define void @fact_of_another_path(i8 noundef %x) {
entry:
  br label %head
head:
  call void @work()
  %zero = icmp eq i8 %x, 0
  br i1 %zero, label %join, label %side
side:
  %low = and i8 %x, 15
  %some = icmp ne i8 %low, 0
  call void @llvm.assume(i1 %some)
  br label %join
join:
  %v = phi i8 [ poison, %head ], [ %low, %side ]
  %chosen = select i1 %zero, i8 0, i8 %v
  %set = icmp ne i8 %chosen, 0
  br i1 %set, label %done, label %head
done:
  ret void
}

; A branch that undef could send either way is undefined, so undef may be taken for a number.
; CHECK-LABEL: @undef_and_a_number(
; CHECK:       %above = icmp
; CHECK-NEXT:  br label %done
define void @undef_and_a_number(i1 %c) {
entry:
  br label %head
head:
  %n = phi i8 [ 7, %entry ], [ 0, %join ]
  call void @work()
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %v = phi i8 [ undef, %head ], [ %n, %side ]
  %above = icmp ugt i8 %v, 3
  br i1 %above, label %done, label %head
done:
  ret void
}

; CHECK-LABEL: @poison_and_an_earlier_value(
; CHECK:       %above = icmp
; CHECK-NEXT:  br label %done
define void @poison_and_an_earlier_value(i1 %c, i8 %x) {
entry:
  %more = add nuw i8 %x, 1
  br label %head
head:
  %bound = phi i8 [ %x, %entry ], [ 0, %join ]
  call void @work()
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %v = phi i8 [ poison, %head ], [ %more, %side ]
  %above = icmp ugt i8 %v, %bound
  br i1 %above, label %done, label %head
done:
  ret void
}
