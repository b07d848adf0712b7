; Wrong rewrites of floating-point arithmetic and its flags.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 8 refuted, 0 undecided

define float @src_positive_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}
define float @tgt_positive_zero(float %x) {
  ret float %x
}

define i1 @src_nan(double %x) {
  %r = fcmp oeq double %x, %x
  ret i1 %r
}
define i1 @tgt_nan(double %x) {
  ret i1 true
}

define float @src_new_ninf(i1 %c, float %x) {
  %r = select i1 %c, float %x, float 1.0
  ret float %r
}
define float @tgt_new_ninf(i1 %c, float %x) {
  %r = select ninf i1 %c, float %x, float 1.0
  ret float %r
}

define half @src_associated(half noundef %a, half noundef %b, half noundef %c) {
  %s = fadd half %a, %b
  %r = fadd half %s, %c
  ret half %r
}
define half @tgt_associated(half noundef %a, half noundef %b, half noundef %c) {
  %s = fadd half %b, %c
  %r = fadd half %a, %s
  ret half %r
}

define half @src_fused(half noundef %a, half noundef %b, half noundef %c) {
  %m = fmul half %a, %b
  %r = fadd contract half %m, %c
  ret half %r
}
define half @tgt_fused(half noundef %a, half noundef %b, half noundef %c) {
  %r = call half @llvm.fma.f16(half %a, half %b, half %c)
  ret half %r
}

define half @src_contract_is_no_licence(half noundef %a, half noundef %b, half noundef %c) {
  %m = fmul contract half %a, %b
  %r = fadd contract half %m, %c
  ret half %r
}
define half @tgt_contract_is_no_licence(half noundef %a, half noundef %b, half noundef %c) {
  %m = fmul contract half %a, %b
  %r = fsub contract half %m, %c
  ret half %r
}

; fneg flips the sign of a NaN. Arithmetic may give it either sign.
define float @src_negation_keeps_nan(float %x) {
  %r = fneg float %x
  ret float %r
}
define float @tgt_negation_keeps_nan(float %x) {
  %r = fsub float -0.0, %x
  ret float %r
}

define i16 @src_round_trip(i16 %x) {
  %f = sitofp i16 %x to half
  %r = fptosi half %f to i16
  ret i16 %r
}
define i16 @tgt_round_trip(i16 %x) {
  ret i16 %x
}
