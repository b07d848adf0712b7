; RUN: opt -passes=ipsccp -S < %s | FileCheck %s
; Arguments, results and variables are followed only where every use is known.

@unchanged = internal global i8 4
@changed = internal global i8 4
@table = global ptr @escapes

; CHECK-NOT: @unchanged
; CHECK: @changed = internal global i8 4

; CHECK-LABEL: define internal i8 @double(i8 %a)
; CHECK-NEXT:    ret i8 poison
define internal i8 @double(i8 %a) {
  %r = shl i8 %a, 1
  ret i8 %r
}

; CHECK-LABEL: define internal i8 @escapes(i8 %a)
; CHECK-NEXT:    ret i8 %a
define internal i8 @escapes(i8 %a) {
  ret i8 %a
}

; CHECK-LABEL: define weak i8 @replaceable()
; CHECK-NEXT:    ret i8 1
define weak i8 @replaceable() {
  ret i8 1
}

; CHECK-LABEL: define i8 @constant_through_calls()
; CHECK-NEXT:    %r = call i8 @double(i8 4)
; CHECK-NEXT:    ret i8 8
define i8 @constant_through_calls() {
  %v = load i8, ptr @unchanged
  store i8 4, ptr @unchanged
  %r = call i8 @double(i8 %v)
  ret i8 %r
}

; CHECK-LABEL: define i8 @unknown_through_calls(i8 %a)
; CHECK-NEXT:    %v = load i8, ptr @changed, align 1
; CHECK-NEXT:    store i8 %a, ptr @changed, align 1
; CHECK-NEXT:    %e = call i8 @escapes(i8 3)
; CHECK-NEXT:    %w = call i8 @replaceable()
; CHECK-NEXT:    %s = add i8 %v, %e
; CHECK-NEXT:    %r = add i8 %s, %w
; CHECK-NEXT:    ret i8 %r
define i8 @unknown_through_calls(i8 %a) {
  %v = load i8, ptr @changed
  store i8 %a, ptr @changed
  %e = call i8 @escapes(i8 3)
  %w = call i8 @replaceable()
  %s = add i8 %v, %e
  %r = add i8 %s, %w
  ret i8 %r
}
