; RUN: opt -mtriple=amdgcn-- -mcpu=gfx90a -passes=amdgpu-uniform-intrinsic-combine -S %s | FileCheck %s

; CHECK-LABEL: @uniform(
; CHECK-NEXT:  [[NOT:%.*]] = xor i1 %c, true
; CHECK-NEXT:  %r = select i1 [[NOT]], i32 %x, i32 0
define i32 @uniform(i32 inreg %x, i1 inreg %c) {
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %third = call i32 @llvm.amdgcn.readlane.i32(i32 %first, i32 2)
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %none = icmp eq i64 %votes, 0
  %r = select i1 %none, i32 %third, i32 0
  ret i32 %r
}

; CHECK-LABEL: @uniform_only_in_the_loop(
; CHECK:       %next = add i32 %n, 1
; CHECK:       %outside = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
define i32 @uniform_only_in_the_loop(i32 %limit) {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  %next = add i32 %inside, 1
  %stop = icmp uge i32 %n, %limit
  br i1 %stop, label %done, label %loop
done:
  %outside = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %n)
  ret i32 %outside
}

; The active lanes may all be in the half of the wave that a narrow ballot does not see.
; CHECK-LABEL: @votes_that_matter(
; CHECK-NEXT:  ballot.i64(i1 %own)
; CHECK-NEXT:  icmp
; CHECK-NEXT:  ballot.i32(i1 %common)
define i1 @votes_that_matter(i1 %own, i1 inreg %common) {
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %own)
  %some = icmp ne i64 %votes, 0
  %low = call i32 @llvm.amdgcn.ballot.i32(i1 %common)
  %some.low = icmp ne i32 %low, 0
  %r = and i1 %some, %some.low
  ret i1 %r
}
