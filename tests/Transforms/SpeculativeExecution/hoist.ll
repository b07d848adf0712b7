; RUN: opt -passes=speculative-execution -S %s | FileCheck %s --check-prefixes=CHECK,MOVED
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='speculative-execution<only-if-divergent-target>' -S %s | FileCheck %s --check-prefixes=CHECK,MOVED
; RUN: opt -passes='speculative-execution<only-if-divergent-target>' -S %s | FileCheck %s --check-prefixes=CHECK,STAYS

declare i32 @vote(i32) convergent speculatable nounwind willreturn memory(none)

; CHECK-LABEL: @arm(
; MOVED: %sum = add
; CHECK: br i1 %c
; STAYS: %sum = add
; CHECK: udiv
; CHECK-NEXT: mul
; CHECK-NEXT: call i32 @vote
define i32 @arm(i1 %c, i32 %x, i32 %y) convergent {
entry:
  br i1 %c, label %then, label %join
then:
  %sum = add i32 %x, %y
  %quotient = udiv i32 %sum, %y
  %scaled = mul i32 %quotient, 3
  %tally = call i32 @vote(i32 %x)
  br label %join
join:
  %r = phi i32 [ %scaled, %then ], [ 0, %entry ]
  ret i32 %r
}
