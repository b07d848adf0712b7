; RUN: opt -passes=loop-idiom -S %s | FileCheck %s

; CHECK-LABEL: @length(
; CHECK: %strlen = call i64 @strlen(ptr %text)
; CHECK: br i1 false, label %loop, label %done
; CHECK: ret i64 %strlen
define i64 @length(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %text, i64 %i
  %c = load i8, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret i64 %i
}

; CHECK-LABEL: @find_space(
; CHECK-NOT: call
; CHECK: phi i64 [ %i, %loop ]
; CHECK: ret i64
define i64 @find_space(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %text, i64 %i
  %c = load i8, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i8 %c, 32
  br i1 %more, label %loop, label %done
done:
  ret i64 %i
}

; It must not call itself.
; CHECK-LABEL: @wcslen(
; CHECK-NOT: call
; CHECK: phi i64 [ %i, %loop ]
; CHECK: ret i64
define i64 @wcslen(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %text, i64 %i
  %c = load i8, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret i64 %i
}
