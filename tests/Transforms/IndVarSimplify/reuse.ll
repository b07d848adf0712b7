; RUN: opt -passes=indvars -check-semantics -S %s | FileCheck %s

; The loop's result is %x + %y, which the function has already. It may serve only without its flag.
; CHECK-LABEL: @flag_is_dropped(
; CHECK:       %sum = add i8 %x, %y
; CHECK:       ret i8 %sum
define i8 @flag_is_dropped(i8 %x, i8 %y, ptr %p) {
entry:
  %sum = add nsw i8 %x, %y
  store i8 %sum, ptr %p
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %value = phi i8 [ %x, %entry ], [ %value.next, %loop ]
  %value.next = add i8 %value, 1
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %y
  br i1 %more, label %loop, label %done
done:
  ret i8 %value
}

; %wide is the difference of the extensions only because of its flag, so it cannot serve either way.
; CHECK-LABEL: @flag_gives_the_value(
; CHECK:       %difference = sub nsw i8 %x, %y
; CHECK:       [[FRESH:%.*]] = sub i16 %from, %steps
; CHECK-NEXT:  ret i16 [[FRESH]]
define i16 @flag_gives_the_value(i8 %x, i8 %y, ptr %p) {
entry:
  %difference = sub nsw i8 %x, %y
  %wide = sext i8 %difference to i16
  store i16 %wide, ptr %p
  %from = sext i8 %x to i16
  %steps = sext i8 %y to i16
  br label %loop
loop:
  %i = phi i16 [ 0, %entry ], [ %next, %loop ]
  %value = phi i16 [ %from, %entry ], [ %value.next, %loop ]
  %value.next = add i16 %value, -1
  %next = add i16 %i, 1
  %more = icmp ne i16 %i, %steps
  br i1 %more, label %loop, label %done
done:
  ret i16 %value
}
