; RUN: opt -passes=simplifycfg -verify-each -check-semantics -S %s | FileCheck %s
; Arms that are the same throughout become one, also where a phi tells them apart.

declare void @work(i32)

; CHECK-LABEL: @clamp(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %low = fcmp olt float %x, 0.000000e+00
; CHECK-NEXT:   %high = fcmp ogt float %x, 1.000000e+00
; CHECK-NEXT:   [[CAPPED:%.*]] = select i1 %high, float 1.000000e+00, float %x
; CHECK-NEXT:   %r = select i1 %low, float 0.000000e+00, float [[CAPPED]]
; CHECK-NEXT:   ret float %r
define float @clamp(float %x) {
entry:
  %low = fcmp olt float %x, 0.0
  br i1 %low, label %join, label %test
test:
  %high = fcmp ogt float %x, 1.0
  br i1 %high, label %above, label %within
above:
  br label %join
within:
  br label %join
join:
  %r = phi float [ 0.0, %entry ], [ 1.0, %above ], [ %x, %within ]
  ret float %r
}

; CHECK-LABEL: @same_work(
; CHECK-NEXT: join:
; CHECK-NEXT:   call void @work(i32 0)
; CHECK-NEXT:   [[R:%.*]] = select i1 %c, i32 %x, i32 %y
; CHECK-NEXT:   ret i32 [[R]]
define i32 @same_work(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %left, label %right
left:
  call void @work(i32 0)
  br label %join
right:
  call void @work(i32 0)
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}

; CHECK-LABEL: @other_work(
; CHECK-NEXT:   br i1 %c, label %left, label %right
; CHECK:        phi i32
define i32 @other_work(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %left, label %right
left:
  call void @work(i32 0)
  call void @work(i32 1)
  br label %join
right:
  call void @work(i32 0)
  call void @work(i32 2)
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}
