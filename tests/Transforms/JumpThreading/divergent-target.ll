; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=jump-threading -S %s | FileCheck %s --check-prefix=GPU
; RUN: opt -passes=jump-threading -S %s | FileCheck %s --check-prefix=CPU

; GPU: br i1 %flag
; CPU-NOT: br i1 %flag
; CPU: br i1 %c, label %yes, label %no
define i32 @twice(i1 %c) {
entry:
  br i1 %c, label %left, label %test
left:
  br label %test
test:
  %flag = phi i1 [ true, %left ], [ false, %entry ]
  br i1 %flag, label %yes, label %no
yes:
  ret i32 10
no:
  ret i32 20
}
