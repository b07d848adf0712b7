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
