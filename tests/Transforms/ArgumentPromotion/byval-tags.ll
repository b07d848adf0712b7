; RUN: opt -passes=argpromotion -S %s | FileCheck %s

; A tag gives the type of a byval copy. The original may have been written as another type.

define internal i32 @callee(ptr byval(i32) align 4 %copy, ptr %shared) {
  %a = load i32, ptr %copy, !tbaa !2
  %b = load i32, ptr %shared, !tbaa !2
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: define i32 @caller(
; CHECK-NEXT: load i32, ptr %p, align 4{{$}}
; CHECK-NEXT: load i32, ptr %q, align 4, !tbaa
define i32 @caller(ptr %p, ptr %q) {
  %v = call i32 @callee(ptr byval(i32) align 4 %p, ptr %q)
  ret i32 %v
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
