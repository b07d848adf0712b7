; RUN: opt -passes=instsimplify -S %s | FileCheck %s --check-prefixes=CHECK,SIN,COS
; RUN: opt -passes=instsimplify -disable-builtin=sin -S %s | FileCheck %s --check-prefixes=CHECK,OWN-SIN,COS
; RUN: opt -passes=sccp -disable-simplify-libcalls -S %s | FileCheck %s --check-prefixes=OWN-SIN,OWN-COS
; RUN: opt -passes=instsimplify -mtriple=amdgcn-amd-amdhsa -S %s | FileCheck %s --check-prefixes=OWN-SIN,OWN-COS

; A call is evaluated only if the function is the C library's.

declare double @sin(double)
declare double @cos(double)
declare double @__exp_finite(double)
declare double @exp_finite(double)

define double @sine() {
; SIN: ret double 0.000000e+00
; OWN-SIN: [[SINE:%.*]] = call double @sin(
; OWN-SIN-NEXT: ret double [[SINE]]
  %r = call double @sin(double 0.0)
  ret double %r
}

define double @cosine() {
; COS: ret double 1.000000e+00
; OWN-COS: [[COSINE:%.*]] = call double @cos(
; OWN-COS-NEXT: ret double [[COSINE]]
  %r = call double @cos(double 0.0)
  ret double %r
}

define double @reserved_name() {
; CHECK-LABEL: @reserved_name(
; CHECK: ret double 1.000000e+00
  %r = call double @__exp_finite(double 0.0)
  ret double %r
}

define double @free_name() {
; CHECK-LABEL: @free_name(
; CHECK-NEXT: [[R:%.*]] = call double @exp_finite(
; CHECK-NEXT: ret double [[R]]
  %r = call double @exp_finite(double 0.0)
  ret double %r
}
