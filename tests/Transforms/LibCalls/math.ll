; The functions of math.h. "pure" stands for memory(none), which a call has under -fno-math-errno.
; Any other call may report an error in errno, whatever its fast-math flags.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; floor(a)
; CHECK-LABEL: @exact_1(
; CHECK: @llvm.floor.f64(double %a)
define double @exact_1(double %a) {
  %floor = call double @floor(double %a)
  ret double %floor
}

; floor.strict(a) stays
; CHECK-LABEL: @exact_2(
; CHECK: call {{.*}}@floor(
define double @exact_2(double %a) strictfp {
  %floor = call double @floor(double %a) strictfp
  ret double %floor
}

; copysign(a,b)
; CHECK-LABEL: @exact_3(
; CHECK: @llvm.copysign.f64
define double @exact_3(double %a, double %b) {
  %copysign = call double @copysign(double %a, double %b)
  ret double %copysign
}

; fmin(a,b)
; CHECK-LABEL: @exact_4(
; CHECK: call nsz double @llvm.minnum.f64
define double @exact_4(double %a, double %b) {
  %fmin = call double @fmin(double %a, double %b)
  ret double %fmin
}

; fmod.pure(a,b)
; CHECK-LABEL: @exact_5(
; CHECK: frem double %a, %b
define double @exact_5(double %a, double %b) {
  %fmod = call double @fmod(double %a, double %b) memory(none)
  ret double %fmod
}

; fmod(sitofp.double(n),2.0)
; CHECK-LABEL: @exact_6(
; CHECK: frem double
define double @exact_6(i32 %n) {
  %sitofp = sitofp i32 %n to double
  %fmod = call double @fmod(double %sitofp, double 2.000000e+00)
  ret double %fmod
}

; fmod.nnan(a,b) stays
; CHECK-LABEL: @exact_7(
; CHECK: call {{.*}}@fmod(
define double @exact_7(double %a, double %b) {
  %fmod = call nnan double @fmod(double %a, double %b)
  ret double %fmod
}

; cos(fneg(a))
; CHECK-LABEL: @exact_8(
; CHECK: @cos(double %a)
define double @exact_8(double %a) {
  %fneg = fneg double %a
  %cos = call double @cos(double %fneg)
  ret double %cos
}

; cosh(fabs(a))
; CHECK-LABEL: @exact_9(
; CHECK: @cosh(double %a)
define double @exact_9(double %a) {
  %fabs = call double @llvm.fabs(double %a)
  %cosh = call double @cosh(double %fabs)
  ret double %cosh
}

; sin(fneg(a))
; CHECK-LABEL: @exact_10(
; CHECK: @sin(double %a)
; CHECK: fneg double
define double @exact_10(double %a) {
  %fneg = fneg double %a
  %sin = call double @sin(double %fneg)
  ret double %sin
}

; sin(fabs(a))
; CHECK-LABEL: @exact_11(
; CHECK: @llvm.fabs
; CHECK: @sin(
define double @exact_11(double %a) {
  %fabs = call double @llvm.fabs(double %a)
  %sin = call double @sin(double %fabs)
  ret double %sin
}

; log(fadd(uitofp.double(n),1.0))
; CHECK-LABEL: @exact_12(
; CHECK: @llvm.log.f64
define double @exact_12(i32 %n) {
  %uitofp = uitofp i32 %n to double
  %fadd = fadd double %uitofp, 1.000000e+00
  %log = call double @log(double %fadd)
  ret double %log
}

; log.pure(a)
; CHECK-LABEL: @exact_13(
; CHECK: @llvm.log.f64
define double @exact_13(double %a) {
  %log = call double @log(double %a) memory(none)
  ret double %log
}

; log.nnan.ninf(a) stays
; CHECK-LABEL: @exact_14(
; CHECK: call {{.*}}@log(
define double @exact_14(double %a) {
  %log = call nnan ninf double @log(double %a)
  ret double %log
}

; log(uitofp.double(n)) stays
; CHECK-LABEL: @exact_15(
; CHECK: call {{.*}}@log(
define double @exact_15(i32 %n) {
  %uitofp = uitofp i32 %n to double
  %log = call double @log(double %uitofp)
  ret double %log
}

; tan.fast.pure(atan.fast.pure(a)) => a
; CHECK-LABEL: @fast_1(
; CHECK: ret double %a{{$}}
define double @fast_1(double %a) {
  %atan = call fast double @atan(double %a) memory(none)
  %tan = call fast double @tan(double %atan) memory(none)
  ret double %tan
}

; atanh.fast(tanh.fast(a)) stays
; CHECK-LABEL: @fast_2(
; CHECK: call {{.*}}@atanh(
define double @fast_2(double %a) {
  %tanh = call fast double @tanh(double %a)
  %atanh = call fast double @atanh(double %tanh)
  ret double %atanh
}

; tan.pure(atan.pure(a)) stays
; CHECK-LABEL: @fast_3(
; CHECK: call {{.*}}@tan(
define double @fast_3(double %a) {
  %atan = call double @atan(double %a) memory(none)
  %tan = call double @tan(double %atan) memory(none)
  ret double %tan
}

; log.fast(pow.fast(a,b))
; CHECK-LABEL: @fast_4(
; CHECK: @llvm.fabs.f64(double %a)
; CHECK: fmul reassoc
define double @fast_4(double %a, double %b) {
  %pow = call fast double @llvm.pow(double %a, double %b)
  %log = call fast double @llvm.log(double %pow)
  ret double %log
}

; log2.fast(exp2.fast(a)) => a
; CHECK-LABEL: @fast_5(
; CHECK: ret double %a{{$}}
define double @fast_5(double %a) {
  %exp2 = call fast double @llvm.exp2(double %a)
  %log2 = call fast double @llvm.log2(double %exp2)
  ret double %log2
}

; log.fast(exp.fast.pure(a)) stays
; CHECK-LABEL: @fast_6(
; CHECK: call {{.*}}@log(
define double @fast_6(double %a) {
  %exp = call fast double @exp(double %a) memory(none)
  %log = call fast double @log(double %exp)
  ret double %log
}

; sqrt.reassoc(exp.reassoc(a))
; CHECK-LABEL: @fast_7(
; CHECK: fmul reassoc double %a, 5.000000e-01
; CHECK: @llvm.exp.f64
; CHECK-NOT: sqrt
define double @fast_7(double %a) {
  %exp = call reassoc double @llvm.exp(double %a)
  %sqrt = call reassoc double @llvm.sqrt(double %exp)
  ret double %sqrt
}

; sqrt.reassoc.ninf(exp.reassoc(a))
; For -inf the result is 0.0.
; CHECK-LABEL: @fast_8(
; CHECK: fmul reassoc double %a
define double @fast_8(double %a) {
  %exp = call reassoc double @llvm.exp(double %a)
  %sqrt = call reassoc ninf double @llvm.sqrt(double %exp)
  ret double %sqrt
}

; sqrt.reassoc(exp.reassoc(a))
; CHECK-LABEL: @fast_9(
; CHECK: @exp(double %a)
define double @fast_9(double %a) {
  %exp = call reassoc double @exp(double %a)
  %sqrt = call reassoc double @llvm.sqrt(double %exp)
  ret double %sqrt
}

; fptrunc.float(sqrt(fpext.double(f)))
; CHECK-LABEL: @narrow_1(
; CHECK: @sqrtf(float %f)
define float @narrow_1(float %f) {
  %fpext = fpext float %f to double
  %sqrt = call double @sqrt(double %fpext)
  %fptrunc = fptrunc double %sqrt to float
  ret float %fptrunc
}

; sqrt(fpext.double(f)) stays
; CHECK-LABEL: @narrow_2(
; CHECK: call {{.*}}@sqrt(
define double @narrow_2(float %f) {
  %fpext = fpext float %f to double
  %sqrt = call double @sqrt(double %fpext)
  ret double %sqrt
}

; fptrunc.float(sin(fpext.double(f))) stays
; CHECK-LABEL: @narrow_3(
; CHECK: call {{.*}}@sin(
define float @narrow_3(float %f) {
  %fpext = fpext float %f to double
  %sin = call double @sin(double %fpext)
  %fptrunc = fptrunc double %sin to float
  ret float %fptrunc
}

; fptrunc.float(sin.fast(fpext.double(f)))
; CHECK-LABEL: @narrow_4(
; CHECK: call fast float @sinf(float %f)
define float @narrow_4(float %f) {
  %fpext = fpext float %f to double
  %sin = call fast double @sin(double %fpext)
  %fptrunc = fptrunc double %sin to float
  ret float %fptrunc
}

; fptrunc.float(exp.fast(fpext.double(f))) stays
; expf overflows sooner.
; CHECK-LABEL: @narrow_5(
; CHECK: call {{.*}}@exp(
define float @narrow_5(float %f) {
  %fpext = fpext float %f to double
  %exp = call fast double @exp(double %fpext)
  %fptrunc = fptrunc double %exp to float
  ret float %fptrunc
}

; fptrunc.float(exp.fast.pure(fpext.double(f)))
; CHECK-LABEL: @narrow_6(
; CHECK: call reassoc nnan nsz arcp contract afn float @expf(float %f) #
define float @narrow_6(float %f) {
  %fpext = fpext float %f to double
  %exp = call fast double @exp(double %fpext) memory(none)
  %fptrunc = fptrunc double %exp to float
  ret float %fptrunc
}

; fptrunc.float(atan2.fast(fpext.double(f),2.0))
; CHECK-LABEL: @narrow_7(
; CHECK: @atan2f(float %f, float 2.000000e+00)
define float @narrow_7(float %f) {
  %fpext = fpext float %f to double
  %atan2 = call fast double @atan2(double %fpext, double 2.000000e+00)
  %fptrunc = fptrunc double %atan2 to float
  ret float %fptrunc
}

; fptrunc.float(atan2.fast(fpext.double(f),0.1)) stays
; CHECK-LABEL: @narrow_8(
; CHECK: call {{.*}}@atan2(
define float @narrow_8(float %f) {
  %fpext = fpext float %f to double
  %atan2 = call fast double @atan2(double %fpext, double 1.000000e-01)
  %fptrunc = fptrunc double %atan2 to float
  ret float %fptrunc
}

; fptrunc.float(nextafter.fast.pure(fpext.double(f),2.0)) stays
; CHECK-LABEL: @narrow_9(
; CHECK: call {{.*}}@nextafter(
define float @narrow_9(float %f) {
  %fpext = fpext float %f to double
  %nextafter = call fast double @nextafter(double %fpext, double 2.000000e+00) memory(none)
  %fptrunc = fptrunc double %nextafter to float
  ret float %fptrunc
}

; fptrunc.float(log.fast(fpext.double(f)))
; CHECK-LABEL: @narrow_10(
; CHECK: @llvm.log.f32
define float @narrow_10(float %f) {
  %fpext = fpext float %f to double
  %log = call fast double @llvm.log(double %fpext)
  %fptrunc = fptrunc double %log to float
  ret float %fptrunc
}

; pow(1.0,a) => 1.0
; CHECK-LABEL: @pow_1(
; CHECK: ret double 1.000000e+00{{$}}
define double @pow_1(double %a) {
  %pow = call double @pow(double 1.000000e+00, double %a)
  ret double %pow
}

; pow(a,0.0) => 1.0
; CHECK-LABEL: @pow_2(
; CHECK: ret double 1.000000e+00{{$}}
define double @pow_2(double %a) {
  %pow = call double @pow(double %a, double 0.000000e+00)
  ret double %pow
}

; pow(a,1.0) => a
; CHECK-LABEL: @pow_3(
; CHECK: ret double %a{{$}}
define double @pow_3(double %a) {
  %pow = call double @pow(double %a, double 1.000000e+00)
  ret double %pow
}

; pow(a,1.0), where denormals are read as zero, stays
; CHECK-LABEL: @pow_4(
; CHECK: call {{.*}}@pow(
define double @pow_4(double %a) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %pow = call double @pow(double %a, double 1.000000e+00)
  ret double %pow
}

; pow.pure(A,2.0)
; CHECK-LABEL: @pow_5(
; CHECK: fmul double %A, %A
define double @pow_5(double noundef %A) {
  %pow = call double @pow(double %A, double 2.000000e+00) memory(none)
  ret double %pow
}

; pow.pure(a,-1.0)
; CHECK-LABEL: @pow_6(
; CHECK: fdiv double 1.000000e+00, %a
define double @pow_6(double %a) {
  %pow = call double @pow(double %a, double -1.000000e+00) memory(none)
  ret double %pow
}

; pow(a,2.0) stays
; A square can overflow.
; CHECK-LABEL: @pow_7(
; CHECK: call {{.*}}@pow(
define double @pow_7(double %a) {
  %pow = call double @pow(double %a, double 2.000000e+00)
  ret double %pow
}

; pow.fast(a,-1.0) stays
; Zero has no inverse.
; CHECK-LABEL: @pow_8(
; CHECK: call {{.*}}@pow(
define double @pow_8(double %a) {
  %pow = call fast double @pow(double %a, double -1.000000e+00)
  ret double %pow
}

; pow.pure(a,3.0) stays
; CHECK-LABEL: @pow_9(
; CHECK: call {{.*}}@pow(
define double @pow_9(double %a) {
  %pow = call double @pow(double %a, double 3.000000e+00) memory(none)
  ret double %pow
}

; pow.afn.pure(a,3.0)
; CHECK-LABEL: @pow_10(
; CHECK: @llvm.powi.f64.i32(double %a, i32 3)
define double @pow_10(double %a) {
  %pow = call afn double @pow(double %a, double 3.000000e+00) memory(none)
  ret double %pow
}

; pow.afn(a,3.0) stays
; CHECK-LABEL: @pow_11(
; CHECK: call {{.*}}@pow(
define double @pow_11(double %a) {
  %pow = call afn double @pow(double %a, double 3.000000e+00)
  ret double %pow
}

; pow.afn.pure(a,sitofp.double(x))
; CHECK-LABEL: @pow_12(
; CHECK: @llvm.powi.f64.i32
define double @pow_12(i8 %x, double %a) {
  %sitofp = sitofp i8 %x to double
  %pow = call afn double @pow(double %a, double %sitofp) memory(none)
  ret double %pow
}

; pow.afn.pure(a,uitofp.double(n)) stays
; CHECK-LABEL: @pow_13(
; CHECK: call {{.*}}@pow(
define double @pow_13(i32 %n, double %a) {
  %uitofp = uitofp i32 %n to double
  %pow = call afn double @pow(double %a, double %uitofp) memory(none)
  ret double %pow
}

; pow.afn.ninf.nsz.pure(A,2.5)
; CHECK-LABEL: @pow_14(
; CHECK: @llvm.sqrt
; CHECK: fmul
define double @pow_14(double noundef %A) {
  %pow = call afn ninf nsz double @pow(double %A, double 2.500000e+00) memory(none)
  ret double %pow
}

; pow.afn.pure(a,2.5) stays
; The product would be a NaN for -inf.
; CHECK-LABEL: @pow_15(
; CHECK: call {{.*}}@pow(
define double @pow_15(double %a) {
  %pow = call afn double @pow(double %a, double 2.500000e+00) memory(none)
  ret double %pow
}

; pow.afn.pure(a,2.25) stays
; CHECK-LABEL: @pow_16(
; CHECK: call {{.*}}@pow(
define double @pow_16(double %a) {
  %pow = call afn double @pow(double %a, double 2.250000e+00) memory(none)
  ret double %pow
}

; pow.pure(A,0.5)
; CHECK-LABEL: @pow_17(
; CHECK: @llvm.sqrt
; CHECK: @llvm.fabs
; CHECK: fcmp oeq double %A, 0xFFF0000000000000
; CHECK: select
define double @pow_17(double noundef %A) {
  %pow = call double @pow(double %A, double 5.000000e-01) memory(none)
  ret double %pow
}

; pow.nsz.ninf(sitofp.double(n),0.5)
; CHECK-LABEL: @pow_18(
; CHECK: @sqrt(
define double @pow_18(i32 %n) {
  %sitofp = sitofp i32 %n to double
  %pow = call nsz ninf double @pow(double %sitofp, double 5.000000e-01)
  ret double %pow
}

; pow.nsz.ninf(a,0.5) stays
; For -inf, only sqrt sets errno.
; CHECK-LABEL: @pow_19(
; CHECK: call {{.*}}@pow(
define double @pow_19(double %a) {
  %pow = call nsz ninf double @pow(double %a, double 5.000000e-01)
  ret double %pow
}

; pow.fast.pure(a,-0.5)
; CHECK-LABEL: @pow_20(
; CHECK: @llvm.sqrt
; CHECK: fdiv fast double 1.000000e+00
define double @pow_20(double %a) {
  %pow = call fast double @pow(double %a, double -5.000000e-01) memory(none)
  ret double %pow
}

; pow.fast(sitofp.double(n),-0.5) stays
; CHECK-LABEL: @pow_21(
; CHECK: call {{.*}}@pow(
define double @pow_21(i32 %n) {
  %sitofp = sitofp i32 %n to double
  %pow = call fast double @pow(double %sitofp, double -5.000000e-01)
  ret double %pow
}

; pow.pure(a,-0.5) stays
; CHECK-LABEL: @pow_22(
; CHECK: call {{.*}}@pow(
define double @pow_22(double %a) {
  %pow = call double @pow(double %a, double -5.000000e-01) memory(none)
  ret double %pow
}

; pow(2.0,a)
; CHECK-LABEL: @exponentials_1(
; CHECK: @exp2(double %a)
define double @exponentials_1(double %a) {
  %pow = call double @pow(double 2.000000e+00, double %a)
  ret double %pow
}

; powl(0xK40008000000000000000,ld)
; CHECK-LABEL: @exponentials_2(
; CHECK: @exp2l(x86_fp80 %ld)
define x86_fp80 @exponentials_2(x86_fp80 %ld) {
  %powl = call x86_fp80 @powl(x86_fp80 0xK40008000000000000000, x86_fp80 %ld)
  ret x86_fp80 %powl
}

; pow(0.5,a)
; CHECK-LABEL: @exponentials_3(
; CHECK: fneg double %a
; CHECK: @exp2(
define double @exponentials_3(double %a) {
  %pow = call double @pow(double 5.000000e-01, double %a)
  ret double %pow
}

; pow(10.0,a)
; CHECK-LABEL: @exponentials_4(
; CHECK: @exp10(double %a)
define double @exponentials_4(double %a) {
  %pow = call double @pow(double 1.000000e+01, double %a)
  ret double %pow
}

; pow.ninf.pure(4.0,a)
; CHECK-LABEL: @exponentials_5(
; CHECK: fmul double %a, 2.000000e+00
; CHECK: @llvm.exp2
define double @exponentials_5(double %a) {
  %pow = call ninf double @pow(double 4.000000e+00, double %a) memory(none)
  ret double %pow
}

; pow(4.0,a) stays
; CHECK-LABEL: @exponentials_6(
; CHECK: call {{.*}}@pow(
define double @exponentials_6(double %a) {
  %pow = call double @pow(double 4.000000e+00, double %a)
  ret double %pow
}

; pow.pure(8.0,a) stays
; The rounding error of 3 * %a would be magnified.
; CHECK-LABEL: @exponentials_7(
; CHECK: call {{.*}}@pow(
define double @exponentials_7(double %a) {
  %pow = call double @pow(double 8.000000e+00, double %a) memory(none)
  ret double %pow
}

; pow.afn.pure(8.0,a)
; CHECK-LABEL: @exponentials_8(
; CHECK: fmul afn double %a, 3.000000e+00
define double @exponentials_8(double %a) {
  %pow = call afn double @pow(double 8.000000e+00, double %a) memory(none)
  ret double %pow
}

; pow.afn.nnan.pure(3.0,a)
; CHECK-LABEL: @exponentials_9(
; CHECK: fmul nnan afn double %a, 0x3FF95C01A39FBD68
; CHECK: @llvm.exp2
define double @exponentials_9(double %a) {
  %pow = call afn nnan double @pow(double 3.000000e+00, double %a) memory(none)
  ret double %pow
}

; pow.fast(exp.fast(a),b)
; CHECK-LABEL: @exponentials_10(
; CHECK: fmul reassoc nsz arcp contract afn double %a, %b
; CHECK: @llvm.exp.f64
define double @exponentials_10(double %a, double %b) {
  %exp = call fast double @llvm.exp(double %a)
  %pow = call fast double @llvm.pow(double %exp, double %b)
  ret double %pow
}

; pow(2.0,sitofp.double(n))
; CHECK-LABEL: @exponentials_11(
; CHECK: @ldexp(double 1.000000e+00, i32 %n){{$}}
define double @exponentials_11(i32 %n) {
  %sitofp = sitofp i32 %n to double
  %pow = call double @pow(double 2.000000e+00, double %sitofp)
  ret double %pow
}

; exp2.pure(uitofp.double(x))
; CHECK-LABEL: @exponentials_12(
; CHECK: zext i8 %x to i32
; CHECK: @ldexp({{.*}}) #
define double @exponentials_12(i8 %x) {
  %uitofp = uitofp i8 %x to double
  %exp2 = call double @exp2(double %uitofp) memory(none)
  ret double %exp2
}

; exp2(sitofp.double(n))
; CHECK-LABEL: @exponentials_13(
; CHECK: @llvm.ldexp.f64.i32
define double @exponentials_13(i32 %n) {
  %sitofp = sitofp i32 %n to double
  %exp2 = call double @llvm.exp2(double %sitofp)
  ret double %exp2
}

; exp2(sitofp.double(l)) stays
; CHECK-LABEL: @exponentials_14(
; CHECK: call {{.*}}@exp2(
define double @exponentials_14(i64 %l) {
  %sitofp = sitofp i64 %l to double
  %exp2 = call double @exp2(double %sitofp)
  ret double %exp2
}

declare double @floor(double)
declare double @copysign(double, double)
declare double @fmin(double, double)
declare double @fmod(double, double)
declare double @cos(double)
declare double @cosh(double)
declare double @sin(double)
declare double @log(double)
declare double @atan(double)
declare double @tan(double)
declare double @tanh(double)
declare double @atanh(double)
declare double @exp(double)
declare double @sqrt(double)
declare double @atan2(double, double)
declare double @nextafter(double, double)
declare double @pow(double, double)
declare x86_fp80 @powl(x86_fp80, x86_fp80)
declare double @exp2(double)
