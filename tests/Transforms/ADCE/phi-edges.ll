; RUN: opt -passes=adce -S %s | FileCheck %s

; The arms are empty, but the phi tells which has run.
; CHECK-LABEL: @empty_arms(
; CHECK-NEXT:    br i1 %c, label %left, label %right
define i8 @empty_arms(i1 %c) {
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %r = phi i8 [ 1, %left ], [ 2, %right ]
  ret i8 %r
}
