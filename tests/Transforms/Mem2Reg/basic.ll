; RUN: opt -passes=mem2reg -S %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: @sum(
; CHECK-NOT: alloca
; CHECK: %total.0 = phi i8 [ 0, %entry ], [ %next, %loop ]
; CHECK: ret i8 %next
define i8 @sum(i8 %n) {
entry:
  %total = alloca i8
  store i8 0, ptr %total
  br label %loop
loop:
  %old = load i8, ptr %total
  %next = add i8 %old, 3
  store i8 %next, ptr %total
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %result = load i8, ptr %total
  ret i8 %result
}

; The path without a store reads undef, for which a value that may be poison cannot stand.
; CHECK-LABEL: @stored_on_one_path(
; CHECK: phi i8 [ %x, %set ], [ undef, %entry ]
define i8 @stored_on_one_path(i1 %c, i8 %x) {
entry:
  %v = alloca i8
  br i1 %c, label %set, label %join
set:
  store i8 %x, ptr %v
  br label %join
join:
  %r = load i8, ptr %v
  ret i8 %r
}

; CHECK-LABEL: @must_stay(
; CHECK-NEXT: %escaped = alloca
; CHECK-NEXT: %watched = alloca
; CHECK-NEXT: %punned = alloca
define float @must_stay(i32 %x) {
  %escaped = alloca i32
  %watched = alloca i32
  %punned = alloca i32
  call void @use(ptr %escaped)
  store volatile i32 %x, ptr %watched
  store i32 %x, ptr %punned
  %r = load float, ptr %punned
  ret float %r
}
