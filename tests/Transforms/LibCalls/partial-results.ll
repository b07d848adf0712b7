; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; nnan and ninf speak of a call's arguments and result. A new partial result may break them where those do not.

target triple = "x86_64-unknown-linux-gnu"

; pow(-2, 2) has a logarithm, though -2 has none. So has pow(0, 0).
; CHECK-LABEL: @logarithm_of_power(
; CHECK-NEXT: [[ABS:%.*]] = call reassoc nsz arcp contract afn double @llvm.fabs.f64(double %x)
; CHECK-NEXT: [[LOG:%.*]] = {{.*}}call reassoc nsz arcp contract afn double @llvm.log.f64(double [[ABS]])
; CHECK-NEXT: fmul reassoc nsz arcp contract afn double %y, [[LOG]]
define double @logarithm_of_power(double %x, double %y) {
  %pow = call fast double @llvm.pow(double %x, double %y)
  %log = call fast double @llvm.log(double %pow)
  ret double %log
}

; CHECK-LABEL: @base_not_negative(
; CHECK-NEXT: @llvm.log.f64(double %x)
define double @base_not_negative(double nofpclass(ninf nnorm nsub nzero) %x, double %y) {
  %pow = call fast double @llvm.pow(double %x, double %y)
  %log = call fast double @llvm.log(double %pow)
  ret double %log
}

; For x = -1e308 and y = 10 the power is zero, and the product is infinite.
; CHECK-LABEL: @power_of_exponential(
; CHECK-NEXT: [[PRODUCT:%.*]] = fmul reassoc nsz arcp contract afn double %x, %y
; CHECK-NEXT: call reassoc nsz arcp contract afn double @llvm.exp.f64(double [[PRODUCT]])
define double @power_of_exponential(double %x, double %y) {
  %exp = call fast double @llvm.exp(double %x)
  %pow = call fast double @llvm.pow(double %exp, double %y)
  ret double %pow
}

; For x = 1e-110 the power is 1e275, and powi(x, -3) would overflow.
; CHECK-LABEL: @negative_halves(
; CHECK-NEXT: [[ROOT:%.*]] = call ninf nsz afn double @llvm.sqrt.f64(double %x)
; CHECK-NEXT: [[WHOLE:%.*]] = call ninf nsz afn double @llvm.powi.f64.i32(double %x, i32 -2)
; CHECK-NEXT: fdiv ninf nsz afn double [[WHOLE]], [[ROOT]]
define double @negative_halves(double noundef %x) {
  %pow = call afn ninf nsz double @llvm.pow(double %x, double -2.5)
  ret double %pow
}
