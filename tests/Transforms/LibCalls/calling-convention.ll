; With arm_aapcs_vfpcc a double goes in d0, and with this triple's default in r0:r1. Words go alike in both.
; RUN: opt -passes=instcombine -S %s | FileCheck %s
target datalayout = "e-p:32:32"
target triple = "armv7-unknown-linux-gnueabi"

@word = constant [3 x i8] c"hi\00"

; CHECK-LABEL: @power(
; CHECK-NEXT: call arm_aapcs_vfpcc double @pow(
define double @power(double %x) {
  %r = call arm_aapcs_vfpcc double @pow(double 2.0, double %x)
  ret double %r
}

; The back end would make the intrinsic a call with the default convention.
; CHECK-LABEL: @round_down(
; CHECK-NEXT: call arm_aapcs_vfpcc double @floor(
define double @round_down(double %x) {
  %r = call arm_aapcs_vfpcc double @floor(double %x)
  ret double %r
}

; A function that is already declared is called as it says.
; CHECK-LABEL: @write(
; CHECK-NEXT: call arm_aapcs_vfpcc i32 @fwrite(
define void @write(ptr %file) {
  call arm_aapcs_vfpcc i32 @fputs(ptr @word, ptr %file)
  ret void
}

; Without the module flag, nothing says how another function takes its arguments.
; CHECK-LABEL: @in_registers(
; CHECK-NEXT: call ptr @strchr(
define ptr @in_registers(ptr %text) {
  %end = call ptr @strchr(ptr inreg %text, i32 inreg 0)
  ret ptr %end
}

declare arm_aapcs_vfpcc double @pow(double, double)
declare arm_aapcs_vfpcc double @floor(double)
declare arm_aapcs_vfpcc i32 @fputs(ptr, ptr)
declare arm_aapcs_vfpcc i32 @fwrite(ptr, i32, i32, ptr)
declare ptr @strchr(ptr inreg, i32 inreg)
