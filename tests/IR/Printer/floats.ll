; A float is printed in decimal only if LLVM's six digits give it back.
; RUN: opt -S %s | FileCheck %s

; CHECK: @tenth = global double 1.000000e-01
@tenth = global double 0.1
; CHECK: @seven_digits = global double 0x4132D68700000000
@seven_digits = global double 1234567.0
; CHECK: @cut_short = global double 0x3EB0C6F7A0B5ED8D
@cut_short = global double 1.0e-6
; CHECK: @negative_zero = global float -0.000000e+00
@negative_zero = global float -0.0
; CHECK: @smallest = global double 4.940660e-324
@smallest = global double 0x1
; CHECK: @signaling = global float 0x7FF4000000000000
@signaling = global float 0x7FF4000000000000
; CHECK: @half = global half 0xH3C00
@half = global half 1.0
; CHECK: @extended = global x86_fp80 0xK3FFF8000000000000001
@extended = global x86_fp80 0xK3FFF8000000000000001
; CHECK: @least = global i64 -9223372036854775808
@least = global i64 9223372036854775808
; CHECK: @denormal = global double 6.916910e-322
@denormal = global double 0x8C
