; RUN: opt -passes=instsimplify -S < %s | FileCheck %s
; A replacement is never more often poison than what it replaces.

; CHECK-LABEL: define i8 @needless_guard(i8 %a)
; CHECK-NEXT:    %next = add i8 %a, 1
; CHECK-NEXT:    ret i8 %next
define i8 @needless_guard(i8 %a) {
  %top = icmp eq i8 %a, 127
  %next = add i8 %a, 1
  %r = select i1 %top, i8 -128, i8 %next
  ret i8 %r
}

; CHECK-LABEL: define i8 @guard_hides_overflow(i8 %a)
; CHECK-NEXT:    %top = icmp eq i8 %a, 127
; CHECK-NEXT:    %next = add nsw i8 %a, 1
; CHECK-NEXT:    %r = select i1 %top, i8 -128, i8 %next
; CHECK-NEXT:    ret i8 %r
define i8 @guard_hides_overflow(i8 %a) {
  %top = icmp eq i8 %a, 127
  %next = add nsw i8 %a, 1
  %r = select i1 %top, i8 -128, i8 %next
  ret i8 %r
}

; CHECK-LABEL: define i8 @undef_arm_of_defined(i1 %c, i8 noundef %a)
; CHECK-NEXT:    ret i8 %a
define i8 @undef_arm_of_defined(i1 %c, i8 noundef %a) {
  %r = select i1 %c, i8 %a, i8 undef
  ret i8 %r
}

; CHECK-LABEL: define i8 @undef_arm_of_maybe_poison(i1 %c, i8 %a)
; CHECK-NEXT:    %r = select i1 %c, i8 %a, i8 undef
; CHECK-NEXT:    ret i8 %r
define i8 @undef_arm_of_maybe_poison(i1 %c, i8 %a) {
  %r = select i1 %c, i8 %a, i8 undef
  ret i8 %r
}

; CHECK-LABEL: define i8 @freeze_of_defined(i8 noundef %a)
; CHECK-NEXT:    %s = add i8 %a, 1
; CHECK-NEXT:    ret i8 %s
define i8 @freeze_of_defined(i8 noundef %a) {
  %s = add i8 %a, 1
  %r = freeze i8 %s
  ret i8 %r
}

; CHECK-LABEL: define i8 @freeze_of_overflow(i8 noundef %a)
; CHECK-NEXT:    %s = add nuw i8 %a, 1
; CHECK-NEXT:    %r = freeze i8 %s
; CHECK-NEXT:    ret i8 %r
define i8 @freeze_of_overflow(i8 noundef %a) {
  %s = add nuw i8 %a, 1
  %r = freeze i8 %s
  ret i8 %r
}

; The upper bits are zero, whatever undef is.
; CHECK-LABEL: @widened_undef(
; CHECK-NEXT: ret ptr null
define ptr @widened_undef() {
  %r = inttoptr i32 undef to ptr
  ret ptr %r
}
