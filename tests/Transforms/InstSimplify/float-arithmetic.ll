; Floating-point arithmetic and comparisons, with their signs, NaNs and denormals.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; fadd(f,poison) => poison
; CHECK-LABEL: @special_1(
; CHECK: ret float poison
define float @special_1(float %f) {
  %fadd = fadd float %f, poison
  ret float %fadd
}

; fadd(f,undef) => nan
; CHECK-LABEL: @special_2(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @special_2(float %f) {
  %fadd = fadd float %f, undef
  ret float %fadd
}

; fmul.nnan(f,nan) => poison
; CHECK-LABEL: @special_3(
; CHECK: ret float poison
define float @special_3(float %f) {
  %fmul = fmul nnan float %f, 0x7FF8000000000000
  ret float %fmul
}

; fdiv.ninf(f,inf) => poison
; CHECK-LABEL: @special_4(
; CHECK: ret float poison
define float @special_4(float %f) {
  %fdiv = fdiv ninf float %f, 0x7FF0000000000000
  ret float %fdiv
}

; fmul(f,snan) => qsnan
; CHECK-LABEL: @special_5(
; CHECK: ret float 0x7FFC000000000000{{$}}
define float @special_5(float %f) {
  %fmul = fmul float %f, 0x7FF4000000000000
  ret float %fmul
}

; fadd(fv,<snan,poison>) => <qsnan,poison>
; CHECK-LABEL: @special_6(
; CHECK: ret <2 x float> <float 0x7FFC000000000000, float poison>
define <2 x float> @special_6(<2 x float> %fv) {
  %fadd = fadd <2 x float> %fv, <float 0x7FF4000000000000, float poison>
  ret <2 x float> %fadd
}

; fma(f,nan,g) => nan
; CHECK-LABEL: @special_7(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @special_7(float %f, float %g) {
  %fma = call float @llvm.fma(float %f, float 0x7FF8000000000000, float %g)
  ret float %fma
}

; fneg(fneg(f)) => f
; CHECK-LABEL: @special_8(
; CHECK: ret float %f{{$}}
define float @special_8(float %f) {
  %fneg = fneg float %f
  %fneg2 = fneg float %fneg
  ret float %fneg2
}

; fneg(fsub(-0.0,f)) => f
; CHECK-LABEL: @special_9(
; CHECK: ret float %f{{$}}
define float @special_9(float %f) {
  %fsub = fsub float -0.000000e+00, %f
  %fneg = fneg float %fsub
  ret float %fneg
}

; fneg(fsub(0.0,f)) stays
; CHECK-LABEL: @special_10(
; CHECK: ret float %fneg
define float @special_10(float %f) {
  %fsub = fsub float 0.000000e+00, %f
  %fneg = fneg float %fsub
  ret float %fneg
}

; fadd(f,-0.0) => f
; CHECK-LABEL: @sums_1(
; CHECK: ret float %f{{$}}
define float @sums_1(float %f) {
  %fadd = fadd float %f, -0.000000e+00
  ret float %fadd
}

; fadd(f,-0.0), where denormals are read as zero, stays
; CHECK-LABEL: @sums_2(
; CHECK: ret float %fadd
define float @sums_2(float %f) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fadd = fadd float %f, -0.000000e+00
  ret float %fadd
}

; fadd(sitofp.float(n),-0.0), where denormals are read as zero, => sitofp.float(n)
; CHECK-LABEL: @sums_3(
; CHECK: ret float %sitofp{{$}}
define float @sums_3(i32 %n) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %sitofp = sitofp i32 %n to float
  %fadd = fadd float %sitofp, -0.000000e+00
  ret float %fadd
}

; fadd(f,0.0) stays
; CHECK-LABEL: @sums_4(
; CHECK: ret float %fadd
define float @sums_4(float %f) {
  %fadd = fadd float %f, 0.000000e+00
  ret float %fadd
}

; fadd.nsz(0.0,f) => f
; CHECK-LABEL: @sums_5(
; CHECK: ret float %f{{$}}
define float @sums_5(float %f) {
  %fadd = fadd nsz float 0.000000e+00, %f
  ret float %fadd
}

; fadd(fabs(f),0.0) => @fabs(f)
; CHECK-LABEL: @sums_6(
; CHECK: ret float %fabs{{$}}
define float @sums_6(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %fadd = fadd float %fabs, 0.000000e+00
  ret float %fadd
}

; fadd(fabs.nsz(f),0.0) stays
; A zero from an operation with nsz may have either sign.
; CHECK-LABEL: @sums_7(
; CHECK: ret float %fadd
define float @sums_7(float %f) {
  %fabs = call nsz float @llvm.fabs(float %f)
  %fadd = fadd float %fabs, 0.000000e+00
  ret float %fadd
}

; fsub(f,0.0) => f
; CHECK-LABEL: @sums_8(
; CHECK: ret float %f{{$}}
define float @sums_8(float %f) {
  %fsub = fsub float %f, 0.000000e+00
  ret float %fsub
}

; fsub(-0.0,fneg(f)) => f
; CHECK-LABEL: @sums_9(
; CHECK: ret float %f{{$}}
define float @sums_9(float %f) {
  %fneg = fneg float %f
  %fsub = fsub float -0.000000e+00, %fneg
  ret float %fsub
}

; fsub(0.0,fneg(f)) stays
; CHECK-LABEL: @sums_10(
; CHECK: ret float %fsub
define float @sums_10(float %f) {
  %fneg = fneg float %f
  %fsub = fsub float 0.000000e+00, %fneg
  ret float %fsub
}

; fsub.nsz(0.0,fsub(0.0,f)) => f
; CHECK-LABEL: @sums_11(
; CHECK: ret float %f{{$}}
define float @sums_11(float %f) {
  %fsub = fsub float 0.000000e+00, %f
  %fsub2 = fsub nsz float 0.000000e+00, %fsub
  ret float %fsub2
}

; fadd.nnan(f,inf) => inf
; CHECK-LABEL: @sums_12(
; CHECK: ret float 0x7FF0000000000000{{$}}
define float @sums_12(float %f) {
  %fadd = fadd nnan float %f, 0x7FF0000000000000
  ret float %fadd
}

; fadd.nnan(fneg(f),f) => 0.0
; CHECK-LABEL: @sums_13(
; CHECK: ret float 0.000000e+00{{$}}
define float @sums_13(float %f) {
  %fneg = fneg float %f
  %fadd = fadd nnan float %fneg, %f
  ret float %fadd
}

; fadd(fneg(f),f) stays
; CHECK-LABEL: @sums_14(
; CHECK: ret float %fadd
define float @sums_14(float %f) {
  %fneg = fneg float %f
  %fadd = fadd float %fneg, %f
  ret float %fadd
}

; fadd.reassoc.nsz(fsub(f,g),g) => f
; CHECK-LABEL: @sums_15(
; CHECK: ret float %f{{$}}
define float @sums_15(float %f, float %g) {
  %fsub = fsub float %f, %g
  %fadd = fadd reassoc nsz float %fsub, %g
  ret float %fadd
}

; fsub.nnan(f,f) => 0.0
; CHECK-LABEL: @sums_16(
; CHECK: ret float 0.000000e+00{{$}}
define float @sums_16(float %f) {
  %fsub = fsub nnan float %f, %f
  ret float %fsub
}

; fsub.nnan(inf,f) => inf
; CHECK-LABEL: @sums_17(
; CHECK: ret float 0x7FF0000000000000{{$}}
define float @sums_17(float %f) {
  %fsub = fsub nnan float 0x7FF0000000000000, %f
  ret float %fsub
}

; fsub.nnan(f,inf) => -inf
; CHECK-LABEL: @sums_18(
; CHECK: ret float 0xFFF0000000000000{{$}}
define float @sums_18(float %f) {
  %fsub = fsub nnan float %f, 0x7FF0000000000000
  ret float %fsub
}

; fsub.reassoc.nsz(f,fsub(f,g)) => g
; CHECK-LABEL: @sums_19(
; CHECK: ret float %g{{$}}
define float @sums_19(float %f, float %g) {
  %fsub = fsub float %f, %g
  %fsub2 = fsub reassoc nsz float %f, %fsub
  ret float %fsub2
}

; fsub.reassoc.nsz(fadd(f,g),g) => f
; CHECK-LABEL: @sums_20(
; CHECK: ret float %f{{$}}
define float @sums_20(float %f, float %g) {
  %fadd = fadd float %f, %g
  %fsub = fsub reassoc nsz float %fadd, %g
  ret float %fsub
}

; fsub.reassoc(fadd(f,g),g) stays
; CHECK-LABEL: @sums_21(
; CHECK: ret float %fsub
define float @sums_21(float %f, float %g) {
  %fadd = fadd float %f, %g
  %fsub = fsub reassoc float %fadd, %g
  ret float %fsub
}

; fmul(f,1.0) => f
; CHECK-LABEL: @products_1(
; CHECK: ret float %f{{$}}
define float @products_1(float %f) {
  %fmul = fmul float %f, 1.000000e+00
  ret float %fmul
}

; fmul(f,1.0), where denormals are read as zero, stays
; CHECK-LABEL: @products_2(
; CHECK: ret float %fmul
define float @products_2(float %f) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fmul = fmul float %f, 1.000000e+00
  ret float %fmul
}

; fmul(f,1.0), with a dynamic denormal mode, stays
; CHECK-LABEL: @products_3(
; CHECK: ret float %fmul
define float @products_3(float %f) "denormal-fp-math"="dynamic,dynamic" {
  %fmul = fmul float %f, 1.000000e+00
  ret float %fmul
}

; fmul.nnan.nsz(f,0.0) => 0.0
; CHECK-LABEL: @products_4(
; CHECK: ret float 0.000000e+00{{$}}
define float @products_4(float %f) {
  %fmul = fmul nnan nsz float %f, 0.000000e+00
  ret float %fmul
}

; fmul.nnan(f,0.0) stays
; CHECK-LABEL: @products_5(
; CHECK: ret float %fmul
define float @products_5(float %f) {
  %fmul = fmul nnan float %f, 0.000000e+00
  ret float %fmul
}

; fmul(uitofp.float(x),-0.0) => -0.0
; CHECK-LABEL: @products_6(
; CHECK: ret float -0.000000e+00{{$}}
define float @products_6(i8 %x) {
  %uitofp = uitofp i8 %x to float
  %fmul = fmul float %uitofp, -0.000000e+00
  ret float %fmul
}

; fmul(fneg(uitofp.float(x)),0.0) => -0.0
; CHECK-LABEL: @products_7(
; CHECK: ret float -0.000000e+00{{$}}
define float @products_7(i8 %x) {
  %uitofp = uitofp i8 %x to float
  %fneg = fneg float %uitofp
  %fmul = fmul float %fneg, 0.000000e+00
  ret float %fmul
}

; fmul.reassoc.nnan.nsz(sqrt(f),sqrt(f)) => f
; CHECK-LABEL: @products_8(
; CHECK: ret float %f{{$}}
define float @products_8(float %f) {
  %sqrt = call float @llvm.sqrt(float %f)
  %fmul = fmul reassoc nnan nsz float %sqrt, %sqrt
  ret float %fmul
}

; fmul.nnan.nsz(sqrt(f),sqrt(f)) stays
; CHECK-LABEL: @products_9(
; CHECK: ret float %fmul
define float @products_9(float %f) {
  %sqrt = call float @llvm.sqrt(float %f)
  %fmul = fmul nnan nsz float %sqrt, %sqrt
  ret float %fmul
}

; fdiv(f,1.0) => f
; CHECK-LABEL: @products_10(
; CHECK: ret float %f{{$}}
define float @products_10(float %f) {
  %fdiv = fdiv float %f, 1.000000e+00
  ret float %fdiv
}

; fdiv(f,1.0), where denormals are read as zero, stays
; CHECK-LABEL: @products_11(
; CHECK: ret float %fdiv
define float @products_11(float %f) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fdiv = fdiv float %f, 1.000000e+00
  ret float %fdiv
}

; fdiv.nnan.nsz(0.0,f) => 0.0
; CHECK-LABEL: @products_12(
; CHECK: ret float 0.000000e+00{{$}}
define float @products_12(float %f) {
  %fdiv = fdiv nnan nsz float 0.000000e+00, %f
  ret float %fdiv
}

; fdiv.nnan(f,f) => 1.0
; CHECK-LABEL: @products_13(
; CHECK: ret float 1.000000e+00{{$}}
define float @products_13(float %f) {
  %fdiv = fdiv nnan float %f, %f
  ret float %fdiv
}

; fdiv(f,f) stays
; CHECK-LABEL: @products_14(
; CHECK: ret float %fdiv
define float @products_14(float %f) {
  %fdiv = fdiv float %f, %f
  ret float %fdiv
}

; fdiv.nnan(fneg(f),f) => -1.0
; CHECK-LABEL: @products_15(
; CHECK: ret float -1.000000e+00{{$}}
define float @products_15(float %f) {
  %fneg = fneg float %f
  %fdiv = fdiv nnan float %fneg, %f
  ret float %fdiv
}

; fdiv.nnan.ninf(f,0.0) => poison
; CHECK-LABEL: @products_16(
; CHECK: ret float poison
define float @products_16(float %f) {
  %fdiv = fdiv nnan ninf float %f, 0.000000e+00
  ret float %fdiv
}

; fdiv.nnan.reassoc(fmul(f,g),g) => f
; CHECK-LABEL: @products_17(
; CHECK: ret float %f{{$}}
define float @products_17(float %f, float %g) {
  %fmul = fmul float %f, %g
  %fdiv = fdiv nnan reassoc float %fmul, %g
  ret float %fdiv
}

; frem.nnan(-0.0,f) => -0.0
; CHECK-LABEL: @products_18(
; CHECK: ret float -0.000000e+00{{$}}
define float @products_18(float %f) {
  %frem = frem nnan float -0.000000e+00, %f
  ret float %frem
}

; frem(-0.0,f) stays
; CHECK-LABEL: @products_19(
; CHECK: ret float %frem
define float @products_19(float %f) {
  %frem = frem float -0.000000e+00, %f
  ret float %frem
}

; constrained.fadd(f,-0.0,"round.upward","fpexcept.ignore") => f
; CHECK-LABEL: @strict_1(
; CHECK: ret float %f{{$}}
define float @strict_1(float %f) strictfp {
  %fadd = call float @llvm.experimental.constrained.fadd(float %f, float -0.000000e+00, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret float %fadd
}

; constrained.fadd(f,-0.0,"round.downward","fpexcept.ignore") stays
; CHECK-LABEL: @strict_2(
; CHECK: ret float %fadd
define float @strict_2(float %f) strictfp {
  %fadd = call float @llvm.experimental.constrained.fadd(float %f, float -0.000000e+00, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  ret float %fadd
}

; constrained.fadd(f,-0.0,"round.tonearest","fpexcept.strict") stays
; CHECK-LABEL: @strict_3(
; CHECK: ret float %fadd
define float @strict_3(float %f) strictfp {
  %fadd = call float @llvm.experimental.constrained.fadd(float %f, float -0.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret float %fadd
}

; constrained.fsub(f,0.0,"round.tonearest","fpexcept.ignore") => f
; CHECK-LABEL: @strict_4(
; CHECK: ret float %f{{$}}
define float @strict_4(float %f) strictfp {
  %fsub = call float @llvm.experimental.constrained.fsub(float %f, float 0.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %fsub
}

; constrained.fmul(f,nan,"round.dynamic","fpexcept.maytrap") => nan
; CHECK-LABEL: @strict_5(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @strict_5(float %f) strictfp {
  %fmul = call float @llvm.experimental.constrained.fmul(float %f, float 0x7FF8000000000000, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret float %fmul
}

; constrained.fdiv(f,nan,"round.dynamic","fpexcept.strict") stays
; CHECK-LABEL: @strict_6(
; CHECK: ret float %fdiv
define float @strict_6(float %f) strictfp {
  %fdiv = call float @llvm.experimental.constrained.fdiv(float %f, float 0x7FF8000000000000, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %fdiv
}

; constrained.frem(f,poison,"round.dynamic","fpexcept.strict") => poison
; CHECK-LABEL: @strict_7(
; CHECK: ret float poison
define float @strict_7(float %f) strictfp {
  %frem = call float @llvm.experimental.constrained.frem(float %f, float poison, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %frem
}

; constrained.fma(f,g,nan,"round.dynamic","fpexcept.ignore") => nan
; CHECK-LABEL: @strict_8(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @strict_8(float %f, float %g) strictfp {
  %fma = call float @llvm.experimental.constrained.fma(float %f, float %g, float 0x7FF8000000000000, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %fma
}

; floor(ceil(f)) => @ceil(f)
; CHECK-LABEL: @calls_1(
; CHECK: ret float %ceil{{$}}
define float @calls_1(float %f) {
  %ceil = call float @llvm.ceil(float %f)
  %floor = call float @llvm.floor(float %ceil)
  ret float %floor
}

; trunc(sitofp.float(n)) => sitofp.float(n)
; CHECK-LABEL: @calls_2(
; CHECK: ret float %sitofp{{$}}
define float @calls_2(i32 %n) {
  %sitofp = sitofp i32 %n to float
  %trunc = call float @llvm.trunc(float %sitofp)
  ret float %trunc
}

; floor(f) stays
; CHECK-LABEL: @calls_3(
; CHECK: ret float %floor
define float @calls_3(float %f) {
  %floor = call float @llvm.floor(float %f)
  ret float %floor
}

; canonicalize(canonicalize(f)) => @canonicalize(f)
; CHECK-LABEL: @calls_4(
; CHECK: ret float %canonicalize{{$}}
define float @calls_4(float %f) {
  %canonicalize = call float @llvm.canonicalize(float %f)
  %canonicalize2 = call float @llvm.canonicalize(float %canonicalize)
  ret float %canonicalize2
}

; fabs(fabs(f)) => @fabs(f)
; CHECK-LABEL: @calls_5(
; CHECK: ret float %fabs{{$}}
define float @calls_5(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %fabs2 = call float @llvm.fabs(float %fabs)
  ret float %fabs2
}

; fabs(sqrt(fabs(f))) stays
; The sign of a NaN is not known.
; CHECK-LABEL: @calls_6(
; CHECK: ret float %fabs2
define float @calls_6(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %sqrt = call float @llvm.sqrt(float %fabs)
  %fabs2 = call float @llvm.fabs(float %sqrt)
  ret float %fabs2
}

; fabs(fneg.nsz(copysign(f,-1.0))) stays
; For a zero, the negation with nsz may give either sign.
; CHECK-LABEL: @calls_7(
; CHECK: ret float %fabs
define float @calls_7(float %f) {
  %copysign = call float @llvm.copysign(float %f, float -1.000000e+00)
  %fneg = fneg nsz float %copysign
  %fabs = call float @llvm.fabs(float %fneg)
  ret float %fabs
}

; fabs(fneg(copysign(f,-1.0))) => fneg(@copysign(f,-1.0))
; CHECK-LABEL: @calls_8(
; CHECK: ret float %fneg{{$}}
define float @calls_8(float %f) {
  %copysign = call float @llvm.copysign(float %f, float -1.000000e+00)
  %fneg = fneg float %copysign
  %fabs = call float @llvm.fabs(float %fneg)
  ret float %fabs
}

; copysign(f,fneg(f)) => fneg(f)
; CHECK-LABEL: @calls_9(
; CHECK: ret float %fneg{{$}}
define float @calls_9(float %f) {
  %fneg = fneg float %f
  %copysign = call float @llvm.copysign(float %f, float %fneg)
  ret float %copysign
}

; copysign(f,fsub(-0.0,f)) stays
; The subtraction may change the payload of a NaN.
; CHECK-LABEL: @calls_10(
; CHECK: ret float %copysign
define float @calls_10(float %f) {
  %fsub = fsub float -0.000000e+00, %f
  %copysign = call float @llvm.copysign(float %f, float %fsub)
  ret float %copysign
}

; exp.reassoc(log(f)) => f
; CHECK-LABEL: @calls_11(
; CHECK: ret float %f{{$}}
define float @calls_11(float %f) {
  %log = call float @llvm.log(float %f)
  %exp = call reassoc float @llvm.exp(float %log)
  ret float %exp
}

; log2.reassoc(pow(2.0,f)) => f
; CHECK-LABEL: @calls_12(
; CHECK: ret float %f{{$}}
define float @calls_12(float %f) {
  %pow = call float @llvm.pow(float 2.000000e+00, float %f)
  %log2 = call reassoc float @llvm.log2(float %pow)
  ret float %log2
}

; log10.reassoc(exp2(f)) stays
; CHECK-LABEL: @calls_13(
; CHECK: ret float %log10
define float @calls_13(float %f) {
  %exp2 = call float @llvm.exp2(float %f)
  %log10 = call reassoc float @llvm.log10(float %exp2)
  ret float %log10
}

; exp(log(f)) stays
; CHECK-LABEL: @calls_14(
; CHECK: ret float %exp
define float @calls_14(float %f) {
  %log = call float @llvm.log(float %f)
  %exp = call float @llvm.exp(float %log)
  ret float %exp
}

; powi(f,0) => 1.0
; CHECK-LABEL: @calls_15(
; CHECK: ret float 1.000000e+00{{$}}
define float @calls_15(float %f) {
  %powi = call float @llvm.powi(float %f, i32 0)
  ret float %powi
}

; powi(f,1) => f
; CHECK-LABEL: @calls_16(
; CHECK: ret float %f{{$}}
define float @calls_16(float %f) {
  %powi = call float @llvm.powi(float %f, i32 1)
  ret float %powi
}

; ldexp(f,0) => f
; CHECK-LABEL: @calls_17(
; CHECK: ret float %f{{$}}
define float @calls_17(float %f) {
  %ldexp = call float @llvm.ldexp(float %f, i32 0)
  ret float %ldexp
}

; ldexp(f,0), where denormals are read as zero, stays
; CHECK-LABEL: @calls_18(
; CHECK: ret float %ldexp
define float @calls_18(float %f) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %ldexp = call float @llvm.ldexp(float %f, i32 0)
  ret float %ldexp
}

; ldexp(-0.0,n) => -0.0
; CHECK-LABEL: @calls_19(
; CHECK: ret float -0.000000e+00{{$}}
define float @calls_19(i32 %n) {
  %ldexp = call float @llvm.ldexp(float -0.000000e+00, i32 %n)
  ret float %ldexp
}

; ldexp(undef:float,n) => nan
; CHECK-LABEL: @calls_20(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @calls_20(i32 %n) {
  %ldexp = call float @llvm.ldexp(float undef, i32 %n)
  ret float %ldexp
}

; ldexp(snan:float,n) => qsnan
; CHECK-LABEL: @calls_21(
; CHECK: ret float 0x7FFC000000000000{{$}}
define float @calls_21(i32 %n) {
  %ldexp = call float @llvm.ldexp(float 0x7FF4000000000000, i32 %n)
  ret float %ldexp
}

; ldexp(f,undef) => f
; CHECK-LABEL: @calls_22(
; CHECK: ret float %f{{$}}
define float @calls_22(float %f) {
  %ldexp = call float @llvm.ldexp(float %f, i32 undef)
  ret float %ldexp
}

; constrained.ldexp(f,0:i32,"round.dynamic","fpexcept.strict") stays
; CHECK-LABEL: @calls_23(
; CHECK: ret float %ldexp
define float @calls_23(float %f) strictfp {
  %ldexp = call float @llvm.experimental.constrained.ldexp(float %f, i32 0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %ldexp
}

; is.fpclass(f,1023) => true
; CHECK-LABEL: @calls_24(
; CHECK: ret i1 true
define i1 @calls_24(float %f) {
  %is_fpclass = call i1 @llvm.is.fpclass(float %f, i32 1023)
  ret i1 %is_fpclass
}

; is.fpclass(f,3) stays
; CHECK-LABEL: @calls_25(
; CHECK: ret i1 %is_fpclass
define i1 @calls_25(float %f) {
  %is_fpclass = call i1 @llvm.is.fpclass(float %f, i32 3)
  ret i1 %is_fpclass
}

; maxnum(f,f) => f
; CHECK-LABEL: @extremes_1(
; CHECK: ret float %f{{$}}
define float @extremes_1(float %f) {
  %maxnum = call float @llvm.maxnum(float %f, float %f)
  ret float %maxnum
}

; maxnum(f,f), where denormals are read as zero, stays
; CHECK-LABEL: @extremes_2(
; CHECK: ret float %maxnum
define float @extremes_2(float %f) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %maxnum = call float @llvm.maxnum(float %f, float %f)
  ret float %maxnum
}

; minnum(nan,f) => f
; CHECK-LABEL: @extremes_3(
; CHECK: ret float %f{{$}}
define float @extremes_3(float %f) {
  %minnum = call float @llvm.minnum(float 0x7FF8000000000000, float %f)
  ret float %minnum
}

; minimum(f,nan) => nan
; CHECK-LABEL: @extremes_4(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @extremes_4(float %f) {
  %minimum = call float @llvm.minimum(float %f, float 0x7FF8000000000000)
  ret float %minimum
}

; minimumnum(f,snan) => f
; CHECK-LABEL: @extremes_5(
; CHECK: ret float %f{{$}}
define float @extremes_5(float %f) {
  %minimumnum = call float @llvm.minimumnum(float %f, float 0x7FF4000000000000)
  ret float %minimumnum
}

; maxnum(f,inf) => inf
; CHECK-LABEL: @extremes_6(
; CHECK: ret float 0x7FF0000000000000{{$}}
define float @extremes_6(float %f) {
  %maxnum = call float @llvm.maxnum(float %f, float 0x7FF0000000000000)
  ret float %maxnum
}

; maximum(f,inf) stays
; CHECK-LABEL: @extremes_7(
; CHECK: ret float %maximum
define float @extremes_7(float %f) {
  %maximum = call float @llvm.maximum(float %f, float 0x7FF0000000000000)
  ret float %maximum
}

; maximum(f,-inf) => f
; CHECK-LABEL: @extremes_8(
; CHECK: ret float %f{{$}}
define float @extremes_8(float %f) {
  %maximum = call float @llvm.maximum(float %f, float 0xFFF0000000000000)
  ret float %maximum
}

; maxnum(f,-inf) stays
; CHECK-LABEL: @extremes_9(
; CHECK: ret float %maxnum
define float @extremes_9(float %f) {
  %maxnum = call float @llvm.maxnum(float %f, float 0xFFF0000000000000)
  ret float %maxnum
}

; maxnum.ninf(f,huge) => huge
; CHECK-LABEL: @extremes_10(
; CHECK: ret float 0x47EFFFFFE0000000{{$}}
define float @extremes_10(float %f) {
  %maxnum = call ninf float @llvm.maxnum(float %f, float 0x47EFFFFFE0000000)
  ret float %maxnum
}

; minnum(fv,<nan,poison>) => fv
; CHECK-LABEL: @extremes_11(
; CHECK: ret <2 x float> %fv{{$}}
define <2 x float> @extremes_11(<2 x float> %fv) {
  %minnum = call <2 x float> @llvm.minnum(<2 x float> %fv, <2 x float> <float 0x7FF8000000000000, float poison>)
  ret <2 x float> %minnum
}

; minnum(fv,<-inf,snan>) => <-inf,qsnan>
; CHECK-LABEL: @extremes_12(
; CHECK: ret <2 x float> <float 0xFFF0000000000000, float 0x7FFC000000000000>
define <2 x float> @extremes_12(<2 x float> %fv) {
  %minnum = call <2 x float> @llvm.minnum(<2 x float> %fv, <2 x float> <float 0xFFF0000000000000, float 0x7FF4000000000000>)
  ret <2 x float> %minnum
}

; minnum(fv,<-inf,nan>) stays
; CHECK-LABEL: @extremes_13(
; CHECK: ret <2 x float> %minnum
define <2 x float> @extremes_13(<2 x float> %fv) {
  %minnum = call <2 x float> @llvm.minnum(<2 x float> %fv, <2 x float> <float 0xFFF0000000000000, float 0x7FF8000000000000>)
  ret <2 x float> %minnum
}

; maximum(maximum(f,g),g) => @maximum(f,g)
; CHECK-LABEL: @extremes_14(
; CHECK: ret float %maximum{{$}}
define float @extremes_14(float %f, float %g) {
  %maximum = call float @llvm.maximum(float %f, float %g)
  %maximum2 = call float @llvm.maximum(float %maximum, float %g)
  ret float %maximum2
}

; maximum(maximum.nsz(f,g),g) stays
; CHECK-LABEL: @extremes_15(
; CHECK: ret float %maximum2
define float @extremes_15(float %f, float %g) {
  %maximum = call nsz float @llvm.maximum(float %f, float %g)
  %maximum2 = call float @llvm.maximum(float %maximum, float %g)
  ret float %maximum2
}

; minnum(minnum(f,g),maxnum(g,f)) => @minnum(f,g)
; CHECK-LABEL: @extremes_16(
; CHECK: ret float %minnum{{$}}
define float @extremes_16(float %f, float %g) {
  %minnum = call float @llvm.minnum(float %f, float %g)
  %maxnum = call float @llvm.maxnum(float %g, float %f)
  %minnum2 = call float @llvm.minnum(float %minnum, float %maxnum)
  ret float %minnum2
}

; ffalse(f,g) => false
; CHECK-LABEL: @compare_1(
; CHECK: ret i1 false
define i1 @compare_1(float %f, float %g) {
  %ffalse = fcmp false float %f, %g
  ret i1 %ffalse
}

; folt(f,undef) => false
; CHECK-LABEL: @compare_2(
; CHECK: ret i1 false
define i1 @compare_2(float %f) {
  %folt = fcmp olt float %f, undef
  ret i1 %folt
}

; fune(f,nan) => true
; CHECK-LABEL: @compare_3(
; CHECK: ret i1 true
define i1 @compare_3(float %f) {
  %fune = fcmp une float %f, 0x7FF8000000000000
  ret i1 %fune
}

; fueq(f,f) => true
; CHECK-LABEL: @compare_4(
; CHECK: ret i1 true
define i1 @compare_4(float %f) {
  %fueq = fcmp ueq float %f, %f
  ret i1 %fueq
}

; foeq(f,f) stays
; CHECK-LABEL: @compare_5(
; CHECK: ret i1 %foeq
define i1 @compare_5(float %f) {
  %foeq = fcmp oeq float %f, %f
  ret i1 %foeq
}

; foeq.nnan(f,f) => true
; CHECK-LABEL: @compare_6(
; CHECK: ret i1 true
define i1 @compare_6(float %f) {
  %foeq = fcmp nnan oeq float %f, %f
  ret i1 %foeq
}

; ford(sitofp.float(n),uitofp.float(x)) => true
; CHECK-LABEL: @compare_7(
; CHECK: ret i1 true
define i1 @compare_7(i32 %n, i8 %x) {
  %sitofp = sitofp i32 %n to float
  %uitofp = uitofp i8 %x to float
  %ford = fcmp ord float %sitofp, %uitofp
  ret i1 %ford
}

; fogt(f,inf) => false
; CHECK-LABEL: @compare_8(
; CHECK: ret i1 false
define i1 @compare_8(float %f) {
  %fogt = fcmp ogt float %f, 0x7FF0000000000000
  ret i1 %fogt
}

; folt(fabs(f),0.0) => false
; CHECK-LABEL: @compare_9(
; CHECK: ret i1 false
define i1 @compare_9(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %folt = fcmp olt float %fabs, 0.000000e+00
  ret i1 %folt
}

; folt(minnum(f,1.0),2.0) => true
; CHECK-LABEL: @compare_10(
; CHECK: ret i1 true
define i1 @compare_10(float %f) {
  %minnum = call float @llvm.minnum(float %f, float 1.000000e+00)
  %folt = fcmp olt float %minnum, 2.000000e+00
  ret i1 %folt
}

; folt(minnum(f,3.0),2.0) stays
; CHECK-LABEL: @compare_11(
; CHECK: ret i1 %folt
define i1 @compare_11(float %f) {
  %minnum = call float @llvm.minnum(float %f, float 3.000000e+00)
  %folt = fcmp olt float %minnum, 2.000000e+00
  ret i1 %folt
}

; folt(select(c,1.0,2.0),3.0) => true
; CHECK-LABEL: @compare_12(
; CHECK: ret i1 true
define i1 @compare_12(i1 %c) {
  %select = select i1 %c, float 1.000000e+00, float 2.000000e+00
  %folt = fcmp olt float %select, 3.000000e+00
  ret i1 %folt
}

; fogt(tiny,0.0) => true
; CHECK-LABEL: @compare_13(
; CHECK: ret i1 true
define i1 @compare_13() {
  %fogt = fcmp ogt float 0x36A0000000000000, 0.000000e+00
  ret i1 %fogt
}

; fogt(tiny,0.0), where denormals are read as zero, => false
; CHECK-LABEL: @compare_14(
; CHECK: ret i1 false
define i1 @compare_14() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fogt = fcmp ogt float 0x36A0000000000000, 0.000000e+00
  ret i1 %fogt
}

; fogt(tiny,0.0), with a dynamic denormal mode, stays
; CHECK-LABEL: @compare_15(
; CHECK: ret i1 %fogt
define i1 @compare_15() "denormal-fp-math"="dynamic,dynamic" {
  %fogt = fcmp ogt float 0x36A0000000000000, 0.000000e+00
  ret i1 %fogt
}

; if folt(f,g); fole(f,g) => true
; CHECK-LABEL: @compare_16(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @compare_16(float %f, float %g) {
  %folt = fcmp olt float %f, %g
  br i1 %folt, label %then, label %else
then:
  %fole = fcmp ole float %f, %g
  ret i1 %fole
else:
  ret i1 poison
}

; if folt(f,1.0); fogt(f,2.0) => false
; CHECK-LABEL: @compare_17(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @compare_17(float %f) {
  %folt = fcmp olt float %f, 1.000000e+00
  br i1 %folt, label %then, label %else
then:
  %fogt = fcmp ogt float %f, 2.000000e+00
  ret i1 %fogt
else:
  ret i1 poison
}

; if folt(f,2.0); folt(f,1.0) stays
; CHECK-LABEL: @compare_18(
; CHECK: ret i1 %folt2
define i1 @compare_18(float %f) {
  %folt = fcmp olt float %f, 2.000000e+00
  br i1 %folt, label %then, label %else
then:
  %folt2 = fcmp olt float %f, 1.000000e+00
  ret i1 %folt2
else:
  ret i1 poison
}

; if foeq(f,1.0); folt(f,2.0) => true
; CHECK-LABEL: @compare_19(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @compare_19(float %f) {
  %foeq = fcmp oeq float %f, 1.000000e+00
  br i1 %foeq, label %then, label %else
then:
  %folt = fcmp olt float %f, 2.000000e+00
  ret i1 %folt
else:
  ret i1 poison
}
