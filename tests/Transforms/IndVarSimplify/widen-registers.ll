; RUN: opt -passes=indvars -mtriple=amdgcn-amd-amdhsa -S %s | FileCheck %s

; A 64-bit addition takes two instructions on this target.
; CHECK-LABEL: @stays_narrow(
; CHECK: phi i32
; CHECK-NEXT: %wide = sext i32 %i to i64
; CHECK: icmp ne i32 %next, 100
; CHECK: ret void
define void @stays_narrow(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %cell = getelementptr i32, ptr %p, i64 %wide
  store i32 0, ptr %cell
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}
