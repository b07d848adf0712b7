; RUN: opt -passes=indvars -check-semantics -S %s | FileCheck %s

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @index(
; CHECK: %wide.trip.count = zext i32 %n to i64
; CHECK: %indvars.iv = phi i64
; CHECK-NEXT: getelementptr i32, ptr %p, i64 %indvars.iv
; CHECK: %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
; CHECK-NEXT: icmp ne i64 %indvars.iv.next, %wide.trip.count
define void @index(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %cell = getelementptr i32, ptr %p, i64 %wide
  store i32 0, ptr %cell
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @may_wrap(
; CHECK: phi i32
; CHECK-NEXT: sext i32 %i to i64
define void @may_wrap(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %cell = getelementptr i32, ptr %p, i64 %wide
  store i32 0, ptr %cell
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @offset_and_narrow_use(
; CHECK: [[X:%.*]] = add nsw i64 %indvars.iv, {{%.*}}
; CHECK-NEXT: getelementptr i32, ptr %p, i64 [[X]]
; CHECK: [[N:%.*]] = trunc nuw nsw i64 %indvars.iv to i32
; CHECK-NEXT: store i32 [[N]]
define void @offset_and_narrow_use(ptr %p, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %shifted = add nsw i32 %i, %k
  %wide = sext i32 %shifted to i64
  %cell = getelementptr i32, ptr %p, i64 %wide
  store i32 %i, ptr %cell
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret void
}
