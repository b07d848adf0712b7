; Right rewrites of floating-point arithmetic and its flags.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}15 proved, 0 refuted, 0 undecided

define float @src_negative_zero(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}
define float @tgt_negative_zero(float %x) {
  ret float %x
}

define half @src_nsz(half %x) {
  %r = fadd nsz half %x, 0.0
  ret half %r
}
define half @tgt_nsz(half %x) {
  ret half %x
}

define i1 @src_nnan(double %x) {
  %r = fcmp nnan oeq double %x, %x
  ret i1 %r
}
define i1 @tgt_nnan(double %x) {
  ret i1 true
}

define i1 @src_nofpclass(float nofpclass(nan inf) %x) {
  %r = fcmp olt float %x, 0x7FF0000000000000
  ret i1 %r
}
define i1 @tgt_nofpclass(float nofpclass(nan inf) %x) {
  ret i1 true
}

define double @src_commuted(double %x, double %y) {
  %r = fmul double %x, %y
  ret double %r
}
define double @tgt_commuted(double %x, double %y) {
  %r = fmul double %y, %x
  ret double %r
}

define half @src_contract(half noundef %a, half noundef %b, half noundef %c) {
  %m = fmul contract half %a, %b
  %r = fadd contract half %m, %c
  ret half %r
}
define half @tgt_contract(half noundef %a, half noundef %b, half noundef %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}

define half @src_contract_negated(half noundef %a, half noundef %b, half noundef %c) {
  %m = fmul contract half %a, %b
  %n = fneg half %m
  %r = fsub contract half %c, %n
  ret half %r
}
define half @tgt_contract_negated(half noundef %a, half noundef %b, half noundef %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}

define half @src_fmuladd(half noundef %a, half noundef %b, half noundef %c) {
  %r = call half @llvm.fmuladd.f16(half %a, half %b, half %c)
  ret half %r
}
define half @tgt_fmuladd(half noundef %a, half noundef %b, half noundef %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}

define float @src_sign_bit(float %x) {
  %i = bitcast float %x to i32
  %m = and i32 %i, 2147483647
  %r = bitcast i32 %m to float
  ret float %r
}
define float @tgt_sign_bit(float %x) {
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

define i8 @src_round_trip(i8 %x) {
  %f = sitofp i8 %x to half
  %r = fptosi half %f to i8
  ret i8 %r
}
define i8 @tgt_round_trip(i8 %x) {
  ret i8 %x
}

define double @src_same_function(double noundef %x) {
  %a = call double @llvm.sin.f64(double %x)
  %b = call double @llvm.sin.f64(double %x)
  %r = fcmp uno double %a, %b
  %s = select i1 %r, double 1.0, double %b
  ret double %s
}
define double @tgt_same_function(double noundef %x) {
  %a = call double @llvm.sin.f64(double %x)
  %f = fcmp uno double %a, 0.0
  %s = select i1 %f, double 1.0, double %a
  ret double %s
}

define float @src_remainder_of_zero(float %x) {
  %r = frem nnan float 0.0, %x
  ret float %r
}
define float @tgt_remainder_of_zero(float %x) {
  ret float 0.0
}

define float @src_constant_remainder() {
  %r = frem float 7.5, 2.0
  ret float %r
}
define float @tgt_constant_remainder() {
  ret float 1.5
}

define i32 @src_constant_rounding() {
  %r = call i32 @llvm.lround.i32.f32(float 2.5)
  ret i32 %r
}
define i32 @tgt_constant_rounding() {
  ret i32 3
}

define half @src_kept_reassoc(half %x, half %y) {
  %r = fadd reassoc half %x, %y
  ret half %r
}
define half @tgt_kept_reassoc(half %x, half %y) {
  %r = fadd reassoc half %y, %x
  ret half %r
}
