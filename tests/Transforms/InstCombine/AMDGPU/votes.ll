; RUN: opt -mtriple=amdgcn-- -mcpu=gfx1100 -passes=instcombine -S %s | FileCheck %s

; A wave of 32 has no high lanes.
; CHECK-LABEL: @high_lanes(
; CHECK-NEXT:    ret i32 %below
define i32 @high_lanes(i32 %below) {
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %below)
  ret i32 %r
}

; 3 u< x becomes x u> 3. Nobody votes for 2 == 1, but who votes for 1 == 1 depends on who is there.
; CHECK-LABEL: @compares(
; CHECK-NEXT:    call i32 @llvm.amdgcn.icmp.i32.i32(i32 %x, i32 3, i32 34)
; CHECK-NEXT:    call i32 @llvm.amdgcn.icmp.i32.i32(i32 1, i32 1, i32 32)
; CHECK-NEXT:    xor
; CHECK-NEXT:    ret
define i32 @compares(i32 %x) {
  %swapped = call i32 @llvm.amdgcn.icmp.i32.i32(i32 3, i32 %x, i32 36)
  %never = call i32 @llvm.amdgcn.icmp.i32.i32(i32 2, i32 1, i32 32)
  %always = call i32 @llvm.amdgcn.icmp.i32.i32(i32 1, i32 1, i32 32)
  %some = or i32 %swapped, %never
  %r = xor i32 %some, %always
  ret i32 %r
}

; CHECK-LABEL: @masks(
; CHECK-NEXT:    %low = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 15)
; CHECK-NEXT:    ret i1 %low
define i1 @masks() {
  %all = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 -1)
  %low = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 15)
  %quad = call i1 @llvm.amdgcn.wqm.vote(i1 true)
  %both = and i1 %all, %quad
  %r = and i1 %both, %low
  ret i1 %r
}

; CHECK-LABEL: @lane_number(
; CHECK-NEXT:    call i32 @llvm.amdgcn.writelane.i32(i32 7, i32 %n, i32 %x)
define i32 @lane_number(i32 inreg %n, i32 %x) {
  %lane = and i32 %n, 31
  %r = call i32 @llvm.amdgcn.writelane.i32(i32 7, i32 %lane, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @read_before_cast(
; CHECK-NEXT:    [[READ:%.*]] = call <2 x i16> @llvm.amdgcn.readfirstlane.v2i16(<2 x i16> %x)
; CHECK-NEXT:    bitcast <2 x i16> [[READ]] to i32
define i32 @read_before_cast(<2 x i16> %x) {
  %word = bitcast <2 x i16> %x to i32
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %word)
  ret i32 %r
}

; CHECK-LABEL: @read_before_subtraction(
; CHECK-NEXT:    [[READ:%.*]] = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
; CHECK-NEXT:    sub i32 5, [[READ]]
define i32 @read_before_subtraction(i32 %x) {
  %difference = sub i32 5, %x
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %difference)
  ret i32 %r
}

; The lane that is read may be inactive, and hold a zero.
; CHECK-LABEL: @division_stays(
; CHECK-NEXT:    %quotient = udiv i32 5, %x
define i32 @division_stays(i32 %x) {
  %quotient = udiv i32 5, %x
  %r = call i32 @llvm.amdgcn.readlane.i32(i32 %quotient, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @null_is_not_shared(
; CHECK-NEXT:    ret i1 false
define i1 @null_is_not_shared() {
  %r = call i1 @llvm.amdgcn.is.shared(ptr null)
  ret i1 %r
}
