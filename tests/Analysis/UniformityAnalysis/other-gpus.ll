; RUN: opt -mtriple=nvptx64 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; On a GPU of which lithe has no model, all that comes from outside the function may differ between lanes.

; CHECK:      DIVERGENT: i32 %x
; CHECK:      DIVERGENT: %loaded =
; CHECK-NEXT: DIVERGENT: %sum =
; CHECK-NEXT: {{^ *}}%constant =
@g = global i32 0
define i32 @f(i32 %x) {
  %loaded = load i32, ptr @g
  %sum = add i32 %x, 1
  %constant = add i32 1, 2
  ret i32 %sum
}
