; Some ABIs want an int widened to a whole register by the caller. A declaration that does not say so is made up for.
; RUN: opt -mtriple=s390x-unknown-linux-gnu -passes=instcombine -S %s | FileCheck %s -DEXT='signext '
; RUN: opt -mtriple=powerpc64le-unknown-linux-gnu -passes=instcombine -S %s | FileCheck %s -DEXT='signext '
; RUN: opt -mtriple=riscv64-unknown-linux-gnu -passes=instcombine -S %s | FileCheck %s -DEXT='signext '
; RUN: opt -mtriple=mips64-unknown-linux-gnuabi64 -passes=instcombine -S %s | FileCheck %s -DEXT='signext '
; RUN: opt -mtriple=x86_64-unknown-linux-gnu -passes=instcombine -S %s | FileCheck %s -DEXT=
; CHECK: call double @ldexp(double 1.000000e+00, i32 %n)
; CHECK: call float @ldexpf(float 1.000000e+00, i32 [[EXT]]%n)
; RUN: opt -mtriple=s390x-unknown-linux-gnu -passes=instcombine -S %s | FileCheck %s --check-prefix=NEW
; NEW: declare double @ldexp(double, i32 signext)

define double @newly_declared(i32 %n) {
  %x = sitofp i32 %n to double
  %r = call double @exp2(double %x)
  ret double %r
}

define float @declared_by_hand(i32 %n) {
  %x = sitofp i32 %n to float
  %r = call float @exp2f(float %x)
  ret float %r
}

declare double @exp2(double)
declare float @exp2f(float)
declare float @ldexpf(float, i32)
