; A product and a sum with 'contract' may be fused or not. They may not give anything else.
; RUN: split-file %s %t
; RUN: not opt -refines=%t/old.ll %t/new.ll 2>&1 | FileCheck %s

; CHECK:      semantics: 4 checked, 0 could not be run, 4 wrong
; CHECK-NEXT: error: @other_sign has changed its meaning
; CHECK:      @only_the_sum_has_the_flag has changed its meaning
; CHECK:      @reassociated has changed its meaning
; CHECK:      @division has changed its meaning

;--- old.ll
define float @fused(float %a, float %b, float %c) {
  %m = fmul contract float %a, %b
  %r = fadd contract float %c, %m
  ret float %r
}
define float @subtracted(float %a, float %b, float %c) {
  %m = fmul contract float %a, %b
  %r = fsub contract float %c, %m
  ret float %r
}
define float @through_memory(float %a, float %b, float %c) {
  %slot = alloca float
  %m = fmul contract float %a, %b
  store float %m, ptr %slot
  %v = load float, ptr %slot
  %r = fadd contract float %v, %c
  ret float %r
}
define double @widened(float %a, float %b, double %c) {
  %m = fmul contract float %a, %b
  %w = fpext contract float %m to double
  %r = fadd contract double %w, %c
  ret double %r
}
define float @other_sign(float %a, float %b, float %c) {
  %m = fmul contract float %a, %b
  %r = fadd contract float %m, %c
  ret float %r
}
define float @only_the_sum_has_the_flag(float %a, float %b, float %c) {
  %m = fmul float %a, %b
  %r = fadd contract float %m, %c
  ret float %r
}
define float @reassociated(float %a, float %b, float %c) {
  %s = fadd contract float %a, %b
  %r = fadd contract float %s, %c
  ret float %r
}
define float @division(float %a) {
  %r = fdiv contract float %a, 3.0
  ret float %r
}

;--- new.ll
define float @fused(float %a, float %b, float %c) {
  %r = call float @llvm.fma.f32(float %a, float %b, float %c)
  ret float %r
}
define float @subtracted(float %a, float %b, float %c) {
  %n = fneg float %a
  %r = call float @llvm.fma.f32(float %n, float %b, float %c)
  ret float %r
}
define float @through_memory(float %a, float %b, float %c) {
  %r = call float @llvm.fma.f32(float %a, float %b, float %c)
  ret float %r
}
define double @widened(float %a, float %b, double %c) {
  %x = fpext float %a to double
  %y = fpext float %b to double
  %r = call double @llvm.fma.f64(double %x, double %y, double %c)
  ret double %r
}
define float @other_sign(float %a, float %b, float %c) {
  %m = fmul contract float %a, %b
  %r = fsub contract float %m, %c
  ret float %r
}
define float @only_the_sum_has_the_flag(float %a, float %b, float %c) {
  %r = call float @llvm.fma.f32(float %a, float %b, float %c)
  ret float %r
}
define float @reassociated(float %a, float %b, float %c) {
  %s = fadd contract float %b, %c
  %r = fadd contract float %a, %s
  ret float %r
}
define float @division(float %a) {
  %r = fmul contract float %a, 0x3FD5555560000000
  ret float %r
}
