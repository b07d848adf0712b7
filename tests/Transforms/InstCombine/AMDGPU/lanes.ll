; RUN: opt -mtriple=amdgcn-- -mcpu=gfx1100 -passes=instcombine -S %s | FileCheck %s --check-prefixes=CHECK,WAVE32
; RUN: opt -mtriple=amdgcn-- -passes=instcombine -S %s | FileCheck %s --check-prefixes=CHECK,ANY

; CHECK-LABEL: @wave_size(
; WAVE32-NEXT: ret i32 32
; ANY-NEXT:    call i32 @llvm.amdgcn.wavefrontsize()
define i32 @wave_size() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

; CHECK-LABEL: @ballots(
; WAVE32-NEXT: call i32 @llvm.amdgcn.ballot.i32(i1 %c)
; WAVE32-NEXT: zext
; ANY-NEXT:    call i64 @llvm.amdgcn.ballot.i64(i1 %c)
; CHECK-NEXT:  ret i64
define i64 @ballots(i1 %c) {
  %nobody = call i64 @llvm.amdgcn.ballot.i64(i1 false)
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %r = or i64 %votes, %nobody
  ret i64 %r
}

; CHECK-LABEL: @reads(
; CHECK-NEXT:  [[READ:%.*]] = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 1)
; CHECK-NEXT:  [[SUM:%.*]] = add i32 [[READ]], 7
; CHECK-NEXT:  ret i32 [[SUM]]
define i32 @reads(i32 %x) {
  %sum = add i32 %x, 7
  %read = call i32 @llvm.amdgcn.readlane.i32(i32 %sum, i32 65)
  ret i32 %read
}

; CHECK-LABEL: @read_twice(
; CHECK:       %inside = call
; CHECK-NEXT:  store i32 %inside
; CHECK:       %outside = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %inside)
define i32 @read_twice(i32 %x, i1 %stop, ptr %p) {
entry:
  br label %loop
loop:
  %inside = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %again = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %inside)
  store i32 %again, ptr %p
  br i1 %stop, label %done, label %loop
done:
  %outside = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %inside)
  ret i32 %outside
}
