; RUN: opt -passes=argpromotion -S %s | FileCheck %s

; CHECK-LABEL: define internal i32 @sum(i32 %p.0.val, i32 %p.4.val)
define internal i32 @sum(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 4
  %a = load i32, ptr %p
  %b = load i32, ptr %second
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: define internal i32 @overwritten(ptr %p, ptr %q)
define internal i32 @overwritten(ptr %p, ptr %q) {
  store i32 0, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: define internal i32 @maybe_invalid(ptr %p, i1 %c)
define internal i32 @maybe_invalid(ptr %p, i1 %c) {
  br i1 %c, label %read, label %skip
read:
  %r = load i32, ptr %p
  ret i32 %r
skip:
  ret i32 0
}

; CHECK-LABEL: @caller(
; CHECK: call i32 @sum(i32 %p.val, i32 %p.val1)
define i32 @caller(ptr %p, ptr %q, i1 %c) {
  %a = call i32 @sum(ptr %p)
  %b = call i32 @overwritten(ptr %p, ptr %p)
  %d = call i32 @maybe_invalid(ptr %q, i1 %c)
  %ab = add i32 %a, %b
  %r = add i32 %ab, %d
  ret i32 %r
}

; CHECK-LABEL: define internal void @result_moves_back(i32 %p.0.val, i32 %p.4.val, ptr %out)
define internal void @result_moves_back(ptr %p, ptr sret(i32) %out) {
  %second = getelementptr i8, ptr %p, i64 4
  %a = load i32, ptr %p
  %b = load i32, ptr %second
  %r = add i32 %a, %b
  store i32 %r, ptr %out
  ret void
}

define void @passes_result(ptr %p, ptr %out) {
  call void @result_moves_back(ptr %p, ptr sret(i32) %out)
  ret void
}
