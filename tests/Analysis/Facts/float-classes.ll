; Floating-point classes. "funo(v,0.0)" asks whether v can be a NaN.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; funo(fadd(sitofp.float(x),sitofp.float(y)),0.0) => false
; CHECK-LABEL: @nan_1(
; CHECK: ret i1 false
define i1 @nan_1(i8 %x, i8 %y) {
  %sitofp = sitofp i8 %x to float
  %sitofp2 = sitofp i8 %y to float
  %fadd = fadd float %sitofp, %sitofp2
  %funo = fcmp uno float %fadd, 0.000000e+00
  ret i1 %funo
}

; funo(fsub(fabs.nnan(f),fabs.nnan(g)),0.0) stays
; inf - inf
; CHECK-LABEL: @nan_2(
; CHECK: ret i1 %funo
define i1 @nan_2(float %f, float %g) {
  %fabs = call nnan float @llvm.fabs(float %f)
  %fabs2 = call nnan float @llvm.fabs(float %g)
  %fsub = fsub float %fabs, %fabs2
  %funo = fcmp uno float %fsub, 0.000000e+00
  ret i1 %funo
}

; funo(fmul(sitofp.float(x),fabs.nnan(f)),0.0) stays
; 0 * inf
; CHECK-LABEL: @nan_3(
; CHECK: ret i1 %funo
define i1 @nan_3(i8 %x, float %f) {
  %sitofp = sitofp i8 %x to float
  %fabs = call nnan float @llvm.fabs(float %f)
  %fmul = fmul float %sitofp, %fabs
  %funo = fcmp uno float %fmul, 0.000000e+00
  ret i1 %funo
}

; funo(fdiv(sitofp.float(x),2.0),0.0) => false
; CHECK-LABEL: @nan_4(
; CHECK: ret i1 false
define i1 @nan_4(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %fdiv = fdiv float %sitofp, 2.000000e+00
  %funo = fcmp uno float %fdiv, 0.000000e+00
  ret i1 %funo
}

; funo(frem(sitofp.float(x),2.0),0.0) => false
; CHECK-LABEL: @nan_5(
; CHECK: ret i1 false
define i1 @nan_5(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %frem = frem float %sitofp, 2.000000e+00
  %funo = fcmp uno float %frem, 0.000000e+00
  ret i1 %funo
}

; funo(frem(2.0,sitofp.float(x)),0.0) stays
; CHECK-LABEL: @nan_6(
; CHECK: ret i1 %funo
define i1 @nan_6(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %frem = frem float 2.000000e+00, %sitofp
  %funo = fcmp uno float %frem, 0.000000e+00
  ret i1 %funo
}

; funo(sin(sitofp.float(x)),0.0) => false
; CHECK-LABEL: @nan_7(
; CHECK: ret i1 false
define i1 @nan_7(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %sin = call float @llvm.sin(float %sitofp)
  %funo = fcmp uno float %sin, 0.000000e+00
  ret i1 %funo
}

; funo(cos(fabs.nnan(f)),0.0) stays
; CHECK-LABEL: @nan_8(
; CHECK: ret i1 %funo
define i1 @nan_8(float %f) {
  %fabs = call nnan float @llvm.fabs(float %f)
  %cos = call float @llvm.cos(float %fabs)
  %funo = fcmp uno float %cos, 0.000000e+00
  ret i1 %funo
}

; funo(log(uitofp.float(x)),0.0) => false
; CHECK-LABEL: @nan_9(
; CHECK: ret i1 false
define i1 @nan_9(i8 %x) {
  %uitofp = uitofp i8 %x to float
  %log = call float @llvm.log(float %uitofp)
  %funo = fcmp uno float %log, 0.000000e+00
  ret i1 %funo
}

; funo(log(sitofp.float(x)),0.0) stays
; CHECK-LABEL: @nan_10(
; CHECK: ret i1 %funo
define i1 @nan_10(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %log = call float @llvm.log(float %sitofp)
  %funo = fcmp uno float %log, 0.000000e+00
  ret i1 %funo
}

; funo(minimumnum(f,1.0),0.0) => false
; CHECK-LABEL: @nan_11(
; CHECK: ret i1 false
define i1 @nan_11(float %f) {
  %minimumnum = call float @llvm.minimumnum(float %f, float 1.000000e+00)
  %funo = fcmp uno float %minimumnum, 0.000000e+00
  ret i1 %funo
}

; funo(minnum(canonicalize(f),1.0),0.0) => false
; CHECK-LABEL: @nan_12(
; CHECK: ret i1 false
define i1 @nan_12(float %f) {
  %canonicalize = call float @llvm.canonicalize(float %f)
  %minnum = call float @llvm.minnum(float %canonicalize, float 1.000000e+00)
  %funo = fcmp uno float %minnum, 0.000000e+00
  ret i1 %funo
}

; funo(minnum(f,1.0),0.0) stays
; A signaling NaN may come through.
; CHECK-LABEL: @nan_13(
; CHECK: ret i1 %funo
define i1 @nan_13(float %f) {
  %minnum = call float @llvm.minnum(float %f, float 1.000000e+00)
  %funo = fcmp uno float %minnum, 0.000000e+00
  ret i1 %funo
}

; funo(minimum(f,1.0),0.0) stays
; CHECK-LABEL: @nan_14(
; CHECK: ret i1 %funo
define i1 @nan_14(float %f) {
  %minimum = call float @llvm.minimum(float %f, float 1.000000e+00)
  %funo = fcmp uno float %minimum, 0.000000e+00
  ret i1 %funo
}

; funo(fma(sitofp.float(x),2.0,1.0),0.0) => false
; CHECK-LABEL: @nan_15(
; CHECK: ret i1 false
define i1 @nan_15(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %fma = call float @llvm.fma(float %sitofp, float 2.000000e+00, float 1.000000e+00)
  %funo = fcmp uno float %fma, 0.000000e+00
  ret i1 %funo
}

; funo(vector.reduce.fmax(sitofp.v2f(u)),0.0) => false
; CHECK-LABEL: @nan_16(
; CHECK: ret i1 false
define i1 @nan_16(<2 x i8> %u) {
  %sitofp = sitofp <2 x i8> %u to <2 x float>
  %vector_reduce_fmax = call float @llvm.vector.reduce.fmax(<2 x float> %sitofp)
  %funo = fcmp uno float %vector_reduce_fmax, 0.000000e+00
  ret i1 %funo
}

; funo(vector.reverse(sitofp.v2f(u)),0.0) => false
; CHECK-LABEL: @nan_17(
; CHECK: ret <2 x i1> zeroinitializer
define <2 x i1> @nan_17(<2 x i8> %u) {
  %sitofp = sitofp <2 x i8> %u to <2 x float>
  %vector_reverse = call <2 x float> @llvm.vector.reverse(<2 x float> %sitofp)
  %funo = fcmp uno <2 x float> %vector_reverse, zeroinitializer
  ret <2 x i1> %funo
}

; funo(extract(insert(fv,1.0,0),n),0.0) stays
; CHECK-LABEL: @nan_18(
; CHECK: ret i1 %funo
define i1 @nan_18(<2 x float> %fv, i32 %n) {
  %insert = insertelement <2 x float> %fv, float 1.000000e+00, i32 0
  %extract = extractelement <2 x float> %insert, i32 %n
  %funo = fcmp uno float %extract, 0.000000e+00
  ret i1 %funo
}

; funo(shuffle(sitofp.v2f(u),<1.0,nan>,<0,2>),0.0) => false
; CHECK-LABEL: @nan_19(
; CHECK: ret <2 x i1> zeroinitializer
define <2 x i1> @nan_19(<2 x i8> %u) {
  %sitofp = sitofp <2 x i8> %u to <2 x float>
  %shuffle = shufflevector <2 x float> %sitofp, <2 x float> <float 1.000000e+00, float 0x7FF8000000000000>, <2 x i32> <i32 0, i32 2>
  %funo = fcmp uno <2 x float> %shuffle, zeroinitializer
  ret <2 x i1> %funo
}

; funo(bitcast.float(and(n,-8388609)),0.0) => false
; CHECK-LABEL: @nan_20(
; CHECK: ret i1 false
define i1 @nan_20(i32 %n) {
  %and = and i32 %n, -8388609
  %bitcast = bitcast i32 %and to float
  %funo = fcmp uno float %bitcast, 0.000000e+00
  ret i1 %funo
}

; funo(bitcast.float(and(n,-2)),0.0) stays
; CHECK-LABEL: @nan_21(
; CHECK: ret i1 %funo
define i1 @nan_21(i32 %n) {
  %and = and i32 %n, -2
  %bitcast = bitcast i32 %and to float
  %funo = fcmp uno float %bitcast, 0.000000e+00
  ret i1 %funo
}

; funo(select(ford(F,0.0),F,1.0),0.0) => false
; CHECK-LABEL: @nan_22(
; CHECK: ret i1 false
define i1 @nan_22(float noundef %F) {
  %ford = fcmp ord float %F, 0.000000e+00
  %select = select i1 %ford, float %F, float 1.000000e+00
  %funo = fcmp uno float %select, 0.000000e+00
  ret i1 %funo
}

; funo(field(frexp(sitofp.float(x)),0),0.0) => false
; CHECK-LABEL: @nan_23(
; CHECK: ret i1 false
define i1 @nan_23(i8 %x) {
  %sitofp = sitofp i8 %x to float
  %frexp = call { float, i32 } @llvm.frexp(float %sitofp)
  %field = extractvalue { float, i32 } %frexp, 0
  %funo = fcmp uno float %field, 0.000000e+00
  ret i1 %funo
}

; funo(constrained.sitofp.float(n,"round.dynamic","fpexcept.strict"),0.0) => false
; CHECK-LABEL: @nan_24(
; CHECK: ret i1 false
define i1 @nan_24(i32 %n) strictfp {
  %sitofp = call float @llvm.experimental.constrained.sitofp(i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %funo = fcmp uno float %sitofp, 0.000000e+00
  ret i1 %funo
}

; assume(foeq(f,f)); funo(f,0.0) => false
; CHECK-LABEL: @nan_25(
; CHECK: ret i1 false
define i1 @nan_25(float %f) {
  %foeq = fcmp oeq float %f, %f
  call void @llvm.assume(i1 %foeq)
  %funo = fcmp uno float %f, 0.000000e+00
  ret i1 %funo
}

; assume(is.fpclass(f,504)); funo(f,0.0) => false
; CHECK-LABEL: @nan_26(
; CHECK: ret i1 false
define i1 @nan_26(float %f) {
  %is_fpclass = call i1 @llvm.is.fpclass(float %f, i32 504)
  call void @llvm.assume(i1 %is_fpclass)
  %funo = fcmp uno float %f, 0.000000e+00
  ret i1 %funo
}

; assume(folt(fabs(f),inf)); foeq(f,-inf) => false
; CHECK-LABEL: @nan_27(
; CHECK: ret i1 false
define i1 @nan_27(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %folt = fcmp olt float %fabs, 0x7FF0000000000000
  call void @llvm.assume(i1 %folt)
  %foeq = fcmp oeq float %f, 0xFFF0000000000000
  ret i1 %foeq
}

; folt(sqrt(f),0.0) => false
; CHECK-LABEL: @sign_1(
; CHECK: ret i1 false
define i1 @sign_1(float %f) {
  %sqrt = call float @llvm.sqrt(float %f)
  %folt = fcmp olt float %sqrt, 0.000000e+00
  ret i1 %folt
}

; folt(exp(f),0.0) => false
; CHECK-LABEL: @sign_2(
; CHECK: ret i1 false
define i1 @sign_2(float %f) {
  %exp = call float @llvm.exp(float %f)
  %folt = fcmp olt float %exp, 0.000000e+00
  ret i1 %folt
}

; folt(powi(f,2),0.0) => false
; CHECK-LABEL: @sign_3(
; CHECK: ret i1 false
define i1 @sign_3(float %f) {
  %powi = call float @llvm.powi(float %f, i32 2)
  %folt = fcmp olt float %powi, 0.000000e+00
  ret i1 %folt
}

; folt(powi(f,3),0.0) stays
; CHECK-LABEL: @sign_4(
; CHECK: ret i1 %folt
define i1 @sign_4(float %f) {
  %powi = call float @llvm.powi(float %f, i32 3)
  %folt = fcmp olt float %powi, 0.000000e+00
  ret i1 %folt
}

; folt(floor(fabs(f)),0.0) => false
; CHECK-LABEL: @sign_5(
; CHECK: ret i1 false
define i1 @sign_5(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %floor = call float @llvm.floor(float %fabs)
  %folt = fcmp olt float %floor, 0.000000e+00
  ret i1 %folt
}

; folt(ldexp(fabs(f),n),0.0) => false
; CHECK-LABEL: @sign_6(
; CHECK: ret i1 false
define i1 @sign_6(float %f, i32 %n) {
  %fabs = call float @llvm.fabs(float %f)
  %ldexp = call float @llvm.ldexp(float %fabs, i32 %n)
  %folt = fcmp olt float %ldexp, 0.000000e+00
  ret i1 %folt
}

; folt(fptrunc.float(fabs(a)),0.0) => false
; CHECK-LABEL: @sign_7(
; CHECK: ret i1 false
define i1 @sign_7(double %a) {
  %fabs = call double @llvm.fabs(double %a)
  %fptrunc = fptrunc double %fabs to float
  %folt = fcmp olt float %fptrunc, 0.000000e+00
  ret i1 %folt
}

; folt(fpext.double(fabs(f)),0.0) => false
; CHECK-LABEL: @sign_8(
; CHECK: ret i1 false
define i1 @sign_8(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %fpext = fpext float %fabs to double
  %folt = fcmp olt double %fpext, 0.000000e+00
  ret i1 %folt
}

; folt(maxnum(f,1.0),0.0) => false
; CHECK-LABEL: @sign_9(
; CHECK: ret i1 false
define i1 @sign_9(float %f) {
  %maxnum = call float @llvm.maxnum(float %f, float 1.000000e+00)
  %folt = fcmp olt float %maxnum, 0.000000e+00
  ret i1 %folt
}

; folt(fdiv(F,F),0.0) => false
; CHECK-LABEL: @sign_10(
; CHECK: ret i1 false
define i1 @sign_10(float noundef %F) {
  %fdiv = fdiv float %F, %F
  %folt = fcmp olt float %fdiv, 0.000000e+00
  ret i1 %folt
}

; folt(fdiv(1.0,fabs(f)),0.0) => false
; CHECK-LABEL: @sign_11(
; CHECK: ret i1 false
define i1 @sign_11(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %fdiv = fdiv float 1.000000e+00, %fabs
  %folt = fcmp olt float %fdiv, 0.000000e+00
  ret i1 %folt
}

; folt(fdiv.nsz(1.0,fabs(f)),0.0) stays
; With nsz, the divisor may be read as -0.0.
; CHECK-LABEL: @sign_12(
; CHECK: ret i1 %folt
define i1 @sign_12(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %fdiv = fdiv nsz float 1.000000e+00, %fabs
  %folt = fcmp olt float %fdiv, 0.000000e+00
  ret i1 %folt
}

; folt(fdiv(1.0,sqrt(f)),0.0) stays
; The root of -0.0 is -0.0.
; CHECK-LABEL: @sign_13(
; CHECK: ret i1 %folt
define i1 @sign_13(float %f) {
  %sqrt = call float @llvm.sqrt(float %f)
  %fdiv = fdiv float 1.000000e+00, %sqrt
  %folt = fcmp olt float %fdiv, 0.000000e+00
  ret i1 %folt
}

; fogt(copysign(f,-1.0),0.0) => false
; CHECK-LABEL: @sign_14(
; CHECK: ret i1 false
define i1 @sign_14(float %f) {
  %copysign = call float @llvm.copysign(float %f, float -1.000000e+00)
  %fogt = fcmp ogt float %copysign, 0.000000e+00
  ret i1 %fogt
}

; fogt(copysign.nsz(f,-0.0),0.0) stays
; CHECK-LABEL: @sign_15(
; CHECK: ret i1 %fogt
define i1 @sign_15(float %f) {
  %copysign = call nsz float @llvm.copysign(float %f, float -0.000000e+00)
  %fogt = fcmp ogt float %copysign, 0.000000e+00
  ret i1 %fogt
}

; folt(copysign(f,g),0.0) stays
; CHECK-LABEL: @sign_16(
; CHECK: ret i1 %folt
define i1 @sign_16(float %f, float %g) {
  %copysign = call float @llvm.copysign(float %f, float %g)
  %folt = fcmp olt float %copysign, 0.000000e+00
  ret i1 %folt
}

; fone(frem(F,F),0.0) => false
; CHECK-LABEL: @sign_17(
; CHECK: ret i1 false
define i1 @sign_17(float noundef %F) {
  %frem = frem float %F, %F
  %fone = fcmp one float %frem, 0.000000e+00
  ret i1 %fone
}

; assume(sgt(bitcast.i32(f),-1)); fabs(f) => f
; CHECK-LABEL: @sign_18(
; CHECK: ret float %f{{$}}
define float @sign_18(float %f) {
  %bitcast = bitcast float %f to i32
  %sgt = icmp sgt i32 %bitcast, -1
  call void @llvm.assume(i1 %sgt)
  %fabs = call float @llvm.fabs(float %f)
  ret float %fabs
}

; foeq(uitofp.float(l),inf) => false
; CHECK-LABEL: @size_1(
; CHECK: ret i1 false
define i1 @size_1(i64 %l) {
  %uitofp = uitofp i64 %l to float
  %foeq = fcmp oeq float %uitofp, 0x7FF0000000000000
  ret i1 %foeq
}

; foeq(uitofp.half(s),0xH7C00) stays
; CHECK-LABEL: @size_2(
; CHECK: ret i1 %foeq
define i1 @size_2(i16 %s) {
  %uitofp = uitofp i16 %s to half
  %foeq = fcmp oeq half %uitofp, 0xH7C00
  ret i1 %foeq
}

; foeq(fpext.double(select(c,tiny,1.0)),0.0) => false
; CHECK-LABEL: @size_3(
; CHECK: ret i1 false
define i1 @size_3(i1 %c) {
  %select = select i1 %c, float 0x36A0000000000000, float 1.000000e+00
  %fpext = fpext float %select to double
  %foeq = fcmp oeq double %fpext, 0.000000e+00
  ret i1 %foeq
}

; foeq(fadd(select(c,tiny,1.0),select(d,tiny,2.0)),0.0) => false
; CHECK-LABEL: @size_4(
; CHECK: ret i1 false
define i1 @size_4(i1 %c, i1 %d) {
  %select = select i1 %c, float 0x36A0000000000000, float 1.000000e+00
  %select2 = select i1 %d, float 0x36A0000000000000, float 2.000000e+00
  %fadd = fadd float %select, %select2
  %foeq = fcmp oeq float %fadd, 0.000000e+00
  ret i1 %foeq
}

; foeq(fadd(select(c,tiny,1.0),select(d,tiny,2.0)),0.0), where denormals are read as zero, stays
; CHECK-LABEL: @size_5(
; CHECK: ret i1 %foeq
define i1 @size_5(i1 %c, i1 %d) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %select = select i1 %c, float 0x36A0000000000000, float 1.000000e+00
  %select2 = select i1 %d, float 0x36A0000000000000, float 2.000000e+00
  %fadd = fadd float %select, %select2
  %foeq = fcmp oeq float %fadd, 0.000000e+00
  ret i1 %foeq
}
