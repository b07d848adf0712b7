; An unused call runs only for the arguments for which it may set errno.
; RUN: opt -passes=libcalls-shrinkwrap -S %s | FileCheck %s

; unused acos(A)
; CHECK-LABEL: @domain_1(
; CHECK: fcmp ogt double %A, 1.0
; CHECK: fcmp olt double %A, -1.0
; CHECK: br i1
; CHECK: @acos(
define void @domain_1(double noundef %A) {
  %acos = call double @acos(double %A)
  ret void
}

; unused cos(A)
; CHECK-LABEL: @domain_2(
; CHECK: fcmp oeq double %A, 0xFFF0
; CHECK: fcmp oeq double %A, 0x7FF0
define void @domain_2(double noundef %A) {
  %cos = call double @cos(double %A)
  ret void
}

; unused acosh(A)
; CHECK-LABEL: @domain_3(
; CHECK: fcmp olt double %A, 1.0
define void @domain_3(double noundef %A) {
  %acosh = call double @acosh(double %A)
  ret void
}

; unused atanh(A)
; CHECK-LABEL: @domain_4(
; CHECK: fcmp oge double %A, 1.0
; CHECK: fcmp ole double %A, -1.0
define void @domain_4(double noundef %A) {
  %atanh = call double @atanh(double %A)
  ret void
}

; unused log(A)
; CHECK-LABEL: @domain_5(
; CHECK: fcmp ole double %A, 0.0
define void @domain_5(double noundef %A) {
  %log = call double @log(double %A)
  ret void
}

; unused log1p(A)
; CHECK-LABEL: @domain_6(
; CHECK: fcmp ole double %A, -1.0
define void @domain_6(double noundef %A) {
  %log1p = call double @log1p(double %A)
  ret void
}

; unused sqrt(select(C,undef,A))
; A branch on undef is undefined.
; CHECK-LABEL: @domain_7(
; CHECK: freeze double
; CHECK: fcmp olt
define void @domain_7(i1 noundef %C, double noundef %A) {
  %select = select i1 %C, double undef, double %A
  %sqrt = call double @sqrt(double %select)
  ret void
}

; unused cosh(A)
; CHECK-LABEL: @range_1(
; CHECK: fcmp olt double %A, -7.100000e+02
; CHECK: fcmp ogt double %A, 7.100000e+02
define void @range_1(double noundef %A) {
  %cosh = call double @cosh(double %A)
  ret void
}

; unused exp(A)
; CHECK-LABEL: @range_2(
; CHECK: fcmp olt double %A, -7.080000e+02
; CHECK: fcmp ogt double %A, 7.090000e+02
define void @range_2(double noundef %A) {
  %exp = call double @exp(double %A)
  ret void
}

; unused exp2(A)
; CHECK-LABEL: @range_3(
; CHECK: fcmp olt double %A, -1.022000e+03
; CHECK: fcmp ogt double %A, 1.023000e+03
define void @range_3(double noundef %A) {
  %exp2 = call double @exp2(double %A)
  ret void
}

; unused expm1(A)
; CHECK-LABEL: @range_4(
; CHECK: fcmp ogt double %A, 7.090000e+02
define void @range_4(double noundef %A) {
  %expm1 = call double @expm1(double %A)
  ret void
}

; unused pow(A,b)
; CHECK-LABEL: @range_5(
; CHECK-NOT: fcmp
; CHECK: ret void
define void @range_5(double noundef %A, double %b) {
  %pow = call double @pow(double %A, double %b)
  ret void
}

; unused sqrt(A), under optsize
; CHECK-LABEL: @range_6(
; CHECK-NOT: fcmp
; CHECK: ret void
define void @range_6(double noundef %A) optsize {
  %sqrt = call double @sqrt(double %A)
  ret void
}

declare double @acos(double)
declare double @cos(double)
declare double @acosh(double)
declare double @atanh(double)
declare double @log(double)
declare double @log1p(double)
declare double @sqrt(double)
declare double @cosh(double)
declare double @exp(double)
declare double @exp2(double)
declare double @expm1(double)
declare double @pow(double, double)
