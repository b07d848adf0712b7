; RUN: opt -passes=mldst-motion -check-semantics -S %s | FileCheck %s

; CHECK-LABEL: @sinks(
; CHECK-NOT: store
; CHECK: %y.sink = phi i32 [ %x, %left ], [ %y, %right ]
; CHECK-NEXT: %a = getelementptr i8, ptr %p, i64 4
; CHECK-NEXT: store i32 %y.sink, ptr %a
define void @sinks(ptr %p, i32 %x, i32 %y, i1 %c) {
  br i1 %c, label %left, label %right
left:
  %a = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %a
  br label %foot
right:
  %b = getelementptr i8, ptr %p, i64 4
  store i32 %y, ptr %b
  br label %foot
foot:
  ret void
}

; CHECK-LABEL: @read_in_between(
; CHECK: store i32 1, ptr %p
; CHECK: store i32 2, ptr %p
define i32 @read_in_between(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  %v = load i32, ptr %q
  br label %foot
right:
  store i32 2, ptr %p
  br label %foot
foot:
  %r = phi i32 [ %v, %left ], [ 0, %right ]
  ret i32 %r
}
