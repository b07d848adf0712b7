; Constants, ranges and pointers in straight code and behind one branch.
; RUN: opt -passes=sccp -S %s | FileCheck %s

@cell = global i8 0
@seven = constant i8 7

; add(load.i8(@seven),1) => 8
; CHECK-LABEL: @values_1(
; CHECK: ret i8 8{{$}}
define i8 @values_1() {
  %load = load i8, ptr @seven
  %add = add i8 %load, 1
  ret i8 %add
}

; load.volatile.i8(@seven) stays
; CHECK-LABEL: @values_2(
; CHECK: ret i8 %load
define i8 @values_2() {
  %load = load volatile i8, ptr @seven
  ret i8 %load
}

; fmul(f,nan) => nan
; CHECK-LABEL: @values_3(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @values_3(float %f) {
  %fmul = fmul float %f, 0x7FF8000000000000
  ret float %fmul
}

; fneg(fpext.double(2.0)) => -2.0
; CHECK-LABEL: @values_4(
; CHECK: ret double -2.000000e+00{{$}}
define double @values_4() {
  %fpext = fpext float 2.000000e+00 to double
  %fneg = fneg double %fpext
  ret double %fneg
}

; mul(u,0) => 0
; CHECK-LABEL: @values_5(
; CHECK: ret <2 x i8> zeroinitializer
define <2 x i8> @values_5(<2 x i8> %u) {
  %mul = mul <2 x i8> %u, zeroinitializer
  ret <2 x i8> %mul
}

; select(true,<1,2>,u) => <1,2>
; CHECK-LABEL: @values_6(
; CHECK: ret <2 x i8> <i8 1, i8 2>
define <2 x i8> @values_6(<2 x i8> %u) {
  %select = select i1 true, <2 x i8> <i8 1, i8 2>, <2 x i8> %u
  ret <2 x i8> %select
}

; ult(select(m,<1,2>,<3,4>),5) => true
; CHECK-LABEL: @values_7(
; CHECK: ret <2 x i1> splat (i1 true)
define <2 x i1> @values_7(<2 x i1> %m) {
  %select = select <2 x i1> %m, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  %ult = icmp ult <2 x i8> %select, splat (i8 5)
  ret <2 x i1> %ult
}

; freeze(and(x,0)) => 0
; CHECK-LABEL: @values_8(
; CHECK: ret i8 0{{$}}
define i8 @values_8(i8 %x) {
  %and = and i8 %x, 0
  %freeze = freeze i8 %and
  ret i8 %freeze
}

; ult(freeze(and(x,7)),8) stays
; CHECK-LABEL: @values_9(
; CHECK: ret i1 %ult
define i1 @values_9(i8 %x) {
  %and = and i8 %x, 7
  %freeze = freeze i8 %and
  %ult = icmp ult i8 %freeze, 8
  ret i1 %ult
}

; ult(ctpop(x),9) => true
; CHECK-LABEL: @values_10(
; CHECK: ret i1 true
define i1 @values_10(i8 %x) {
  %ctpop = call i8 @llvm.ctpop(i8 %x)
  %ult = icmp ult i8 %ctpop, 9
  ret i1 %ult
}

; umax(3,4) => 4
; CHECK-LABEL: @values_11(
; CHECK: ret i8 4{{$}}
define i8 @values_11() {
  %umax = call i8 @llvm.umax(i8 3, i8 4)
  ret i8 %umax
}

; vscale.i8(), with vscale_range(2,2), => 2
; CHECK-LABEL: @values_12(
; CHECK: ret i8 2{{$}}
define i8 @values_12() vscale_range(2,2) {
  %vscale = call i8 @llvm.vscale()
  ret i8 %vscale
}

; floor(1.5) => 1.0
; CHECK-LABEL: @values_13(
; CHECK: ret double 1.000000e+00{{$}}
define double @values_13() {
  %floor = call double @floor(double 1.500000e+00)
  ret double %floor
}

; field(setfield(setfield(pair,3,0),x,1),0) => 3
; CHECK-LABEL: @values_14(
; CHECK: ret i8 3{{$}}
define i8 @values_14({ i8, i8 } %pair, i8 %x) {
  %setfield = insertvalue { i8, i8 } %pair, i8 3, 0
  %setfield2 = insertvalue { i8, i8 } %setfield, i8 %x, 1
  %field = extractvalue { i8, i8 } %setfield2, 0
  ret i8 %field
}

; field(uadd.with.overflow(and(x,7),1),1) => false
; CHECK-LABEL: @values_15(
; CHECK: ret i1 false
define i1 @values_15(i8 %x) {
  %and = and i8 %x, 7
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %and, i8 1)
  %field = extractvalue { i8, i1 } %uadd, 1
  ret i1 %field
}

; field(uadd.with.overflow(x,1),1) stays
; CHECK-LABEL: @values_16(
; CHECK: ret i1 %field
define i1 @values_16(i8 %x) {
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 1)
  %field = extractvalue { i8, i1 } %uadd, 1
  ret i1 %field
}

; ult(field(uadd.with.overflow(and(x,7),1),0),9) => true
; CHECK-LABEL: @values_17(
; CHECK: ret i1 true
define i1 @values_17(i8 %x) {
  %and = and i8 %x, 7
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %and, i8 1)
  %field = extractvalue { i8, i1 } %uadd, 0
  %ult = icmp ult i8 %field, 9
  ret i1 %ult
}

; and(undef,x) stays
; CHECK-LABEL: @values_18(
; CHECK: ret i8 %and
define i8 @values_18(i8 %x) {
  %and = and i8 undef, %x
  ret i8 %and
}

; sext.i16(and(x,7))
; CHECK-LABEL: @rewrites_1(
; CHECK: zext nneg i8
define i16 @rewrites_1(i8 %x) {
  %and = and i8 %x, 7
  %sext = sext i8 %and to i16
  ret i16 %sext
}

; sitofp.float(and(x,7))
; CHECK-LABEL: @rewrites_2(
; CHECK: uitofp nneg i8
define float @rewrites_2(i8 %x) {
  %and = and i8 %x, 7
  %sitofp = sitofp i8 %and to float
  ret float %sitofp
}

; ashr.exact(and(x,127),y)
; CHECK-LABEL: @rewrites_3(
; CHECK: lshr exact
define i8 @rewrites_3(i8 %x, i8 %y) {
  %and = and i8 %x, 127
  %ashr = ashr exact i8 %and, %y
  ret i8 %ashr
}

; sdiv(and(x,127),and(y,7))
; CHECK-LABEL: @rewrites_4(
; CHECK: udiv i8
define i8 @rewrites_4(i8 %x, i8 %y) {
  %and = and i8 %x, 127
  %and2 = and i8 %y, 7
  %sdiv = sdiv i8 %and, %and2
  ret i8 %sdiv
}

; srem(and(x,127),y)
; CHECK-LABEL: @rewrites_5(
; CHECK: srem i8
define i8 @rewrites_5(i8 %x, i8 %y) {
  %and = and i8 %x, 127
  %srem = srem i8 %and, %y
  ret i8 %srem
}

; and(lshr(x,4),15) => lshr(x,4)
; CHECK-LABEL: @rewrites_6(
; CHECK: ret i8 %lshr{{$}}
define i8 @rewrites_6(i8 %x) {
  %lshr = lshr i8 %x, 4
  %and = and i8 %lshr, 15
  ret i8 %and
}

; add(and(x,127),1)
; CHECK-LABEL: @rewrites_7(
; CHECK: add nuw i8
define i8 @rewrites_7(i8 %x) {
  %and = and i8 %x, 127
  %add = add i8 %and, 1
  ret i8 %add
}

; trunc.i8(and(s,255))
; CHECK-LABEL: @rewrites_8(
; CHECK: trunc nuw i16
define i8 @rewrites_8(i16 %s) {
  %and = and i16 %s, 255
  %trunc = trunc i16 %and to i8
  ret i8 %trunc
}

; gep.inbounds(p,and(l,7))
; CHECK-LABEL: @rewrites_9(
; CHECK: getelementptr inbounds nuw
define ptr @rewrites_9(i64 %l, ptr %p) {
  %and = and i64 %l, 7
  %gep = getelementptr inbounds i8, ptr %p, i64 %and
  ret ptr %gep
}

; gep.inbounds(p,l)
; CHECK-LABEL: @rewrites_10(
; CHECK: getelementptr inbounds i8
define ptr @rewrites_10(ptr %p, i64 %l) {
  %gep = getelementptr inbounds i8, ptr %p, i64 %l
  ret ptr %gep
}

; if uge(x,10); ult(add(x,-10),5)
; CHECK-LABEL: @rewrites_11(
; CHECK: icmp ult i8 %x, 15
define i1 @rewrites_11(i8 %x) {
  %uge = icmp uge i8 %x, 10
  br i1 %uge, label %then, label %else
then:
  %add = add i8 %x, -10
  %ult = icmp ult i8 %add, 5
  ret i1 %ult
else:
  ret i1 poison
}

; if eq(x,3); add(x,1) => 4
; CHECK-LABEL: @guards_1(
; CHECK: then:
; CHECK: ret i8 4{{$}}
; CHECK: else:
define i8 @guards_1(i8 %x) {
  %eq = icmp eq i8 %x, 3
  br i1 %eq, label %then, label %else
then:
  %add = add i8 %x, 1
  ret i8 %add
else:
  ret i8 poison
}

; if and(ult(x,10),ugt(x,5)); ugt(x,4) => true
; CHECK-LABEL: @guards_2(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @guards_2(i8 %x) {
  %ult = icmp ult i8 %x, 10
  %ugt = icmp ugt i8 %x, 5
  %and = and i1 %ult, %ugt
  br i1 %and, label %then, label %else
then:
  %ugt2 = icmp ugt i8 %x, 4
  ret i1 %ugt2
else:
  ret i1 poison
}

; if not(ult(x,10)); ugt(x,9) => true
; CHECK-LABEL: @guards_3(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @guards_3(i8 %x) {
  %ult = icmp ult i8 %x, 10
  %not = xor i1 %ult, true
  br i1 %not, label %then, label %else
then:
  %ugt = icmp ugt i8 %x, 9
  ret i1 %ugt
else:
  ret i1 poison
}

; if or(ult(x,10),c); ult(x,11) stays
; CHECK-LABEL: @guards_4(
; CHECK: ret i1 %ult2
define i1 @guards_4(i8 %x, i1 %c) {
  %ult = icmp ult i8 %x, 10
  %or = or i1 %ult, %c
  br i1 %or, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, 11
  ret i1 %ult2
else:
  ret i1 poison
}

; if trunc.nuw.i1(x); add(x,1) => 2
; CHECK-LABEL: @guards_5(
; CHECK: then:
; CHECK: ret i8 2{{$}}
; CHECK: else:
define i8 @guards_5(i8 %x) {
  %trunc = trunc nuw i8 %x to i1
  br i1 %trunc, label %then, label %else
then:
  %add = add i8 %x, 1
  ret i8 %add
else:
  ret i8 poison
}

; if ne(x,0); if ult(x,y); eq(x,0) => false
; CHECK-LABEL: @guards_6(
; CHECK: then2:
; CHECK: ret i1 false
; CHECK: else:
define i1 @guards_6(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  br i1 %ne, label %then, label %else
then:
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then2, label %else
then2:
  %eq = icmp eq i8 %x, 0
  ret i1 %eq
else:
  ret i1 poison
}

; if c; if and(c,ult(x,3)); ult(x,4) => true
; CHECK-LABEL: @guards_7(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @guards_7(i1 %c, i8 %x) {
  br i1 %c, label %then, label %else
then:
  %ult = icmp ult i8 %x, 3
  %and = and i1 %c, %ult
  br i1 %and, label %then2, label %else
then2:
  %ult2 = icmp ult i8 %x, 4
  ret i1 %ult2
else:
  ret i1 poison
}

; assume(ult(x,10)); ult(x,11) => true
; CHECK-LABEL: @guards_8(
; CHECK: ret i1 true
define i1 @guards_8(i8 %x) {
  %ult = icmp ult i8 %x, 10
  call void @llvm.assume(i1 %ult)
  %ult2 = icmp ult i8 %x, 11
  ret i1 %ult2
}

; if ne(p,null); eq(gep.inbounds(p,l),null) => false
; CHECK-LABEL: @guards_9(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @guards_9(ptr %p, i64 %l) {
  %ne = icmp ne ptr %p, null
  br i1 %ne, label %then, label %else
then:
  %gep = getelementptr inbounds i8, ptr %p, i64 %l
  %eq = icmp eq ptr %gep, null
  ret i1 %eq
else:
  ret i1 poison
}

; if ne(p,null); eq(gep.inbounds(p,l),null), where null is valid, stays
; CHECK-LABEL: @guards_10(
; CHECK: ret i1 %eq
define i1 @guards_10(ptr %p, i64 %l) null_pointer_is_valid {
  %ne = icmp ne ptr %p, null
  br i1 %ne, label %then, label %else
then:
  %gep = getelementptr inbounds i8, ptr %p, i64 %l
  %eq = icmp eq ptr %gep, null
  ret i1 %eq
else:
  ret i1 poison
}

; if ne(p,null); if eq(q,p); eq(q,null) => false
; CHECK-LABEL: @guards_11(
; CHECK: then2:
; CHECK: ret i1 false
; CHECK: else:
define i1 @guards_11(ptr %p, ptr %q) {
  %ne = icmp ne ptr %p, null
  br i1 %ne, label %then, label %else
then:
  %eq = icmp eq ptr %q, %p
  br i1 %eq, label %then2, label %else
then2:
  %eq2 = icmp eq ptr %q, null
  ret i1 %eq2
else:
  ret i1 poison
}

; eq(alloca.i8(),null) => false
; CHECK-LABEL: @guards_12(
; CHECK: ret i1 false
define i1 @guards_12() {
  %slot = alloca i8
  %eq = icmp eq ptr %slot, null
  ret i1 %eq
}

; if eq(p,null); use(p)
; CHECK-LABEL: @guards_13(
; CHECK: @use(ptr null)
define void @guards_13(ptr %p) {
  %eq = icmp eq ptr %p, null
  br i1 %eq, label %then, label %else
then:
  call void (...) @use(ptr %p)
  ret void
else:
  ret void
}

; if eq(p,null); use(p), where null is valid
; CHECK-LABEL: @guards_14(
; CHECK: @use(ptr %p)
define void @guards_14(ptr %p) null_pointer_is_valid {
  %eq = icmp eq ptr %p, null
  br i1 %eq, label %then, label %else
then:
  call void (...) @use(ptr %p)
  ret void
else:
  ret void
}

; if eq(p,@cell); load.i8(gep(p,-1))
; %p may lie just past another object, and so may step back.
; CHECK-LABEL: @guards_15(
; CHECK: getelementptr i8, ptr %p, i64 -1
define i8 @guards_15(ptr %p) {
  %eq = icmp eq ptr %p, @cell
  br i1 %eq, label %then, label %else
then:
  %gep = getelementptr i8, ptr %p, i64 -1
  %load = load i8, ptr %gep
  ret i8 %load
else:
  ret i8 poison
}

; if eq(p,@cell); eq(p,@seven) => false
; CHECK-LABEL: @guards_16(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @guards_16(ptr %p) {
  %eq = icmp eq ptr %p, @cell
  br i1 %eq, label %then, label %else
then:
  %eq2 = icmp eq ptr %p, @seven
  ret i1 %eq2
else:
  ret i1 poison
}

declare double @floor(double)
declare void @use(...)
