; RUN: opt -passes=deadargelim -S %s | FileCheck %s

@callback = global ptr @address_taken
declare void @use(i8)

; %passed_on feeds only itself, and the result only itself.
; CHECK-LABEL: define internal void @countdown(i8 %n)
define internal i8 @countdown(i8 %passed_on, i8 %n) {
  call void @use(i8 %n)
  %stop = icmp eq i8 %n, 0
  br i1 %stop, label %done, label %again
again:
  %less = lshr i8 %n, 1
  %r = call i8 @countdown(i8 %passed_on, i8 %less)
  ret i8 %r
done:
  ret i8 0
}

; CHECK-LABEL: define internal void @address_taken(i8 %ignored)
define internal void @address_taken(i8 noundef %ignored) {
  ret void
}

define linkonce_odr void @other_copy_may_use_it(i8 %x) {
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: call void @countdown(i8 %x)
; CHECK-NEXT: call void @address_taken(i8 poison)
; CHECK-NEXT: call void @other_copy_may_use_it(i8 %x)
define void @caller(i8 %x) {
  call i8 @countdown(i8 1, i8 %x)
  call void @address_taken(i8 noundef %x)
  call void @other_copy_may_use_it(i8 %x)
  ret void
}

; CHECK-LABEL: define internal i16 @two_results(i16 %second)
define internal { i8, i16 } @two_results(i8 %first, i16 %second) {
  %one = insertvalue { i8, i16 } poison, i8 %first, 0
  %both = insertvalue { i8, i16 } %one, i16 %second, 1
  ret { i8, i16 } %both
}

; CHECK-LABEL: @wants_second(
; CHECK-NEXT: call i16 @two_results(i16 %y)
define i16 @wants_second(i8 %x, i16 %y) {
  %both = call { i8, i16 } @two_results(i8 %x, i16 %y)
  %second = extractvalue { i8, i16 } %both, 1
  ret i16 %second
}
