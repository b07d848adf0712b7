; Operations whose operands are all constants.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

@a = global i32 0, align 4
@b = global i32 0
@merged = unnamed_addr constant i32 0
@words = constant [2 x i16] [i16 258, i16 772]
@ones = constant i64 -1
@mixed = constant { i8, i32, ptr } { i8 1, i32 2, ptr @a }
@lanes = constant <2 x i16> <i16 1, i16 2>
@alias = alias i16, ptr @words
declare void @function() align 16

; and(undef,5) => 0
; CHECK-LABEL: @undef_1(
; CHECK: ret i8 0{{$}}
define i8 @undef_1() {
  %and = and i8 undef, 5
  ret i8 %and
}

; or(undef,5) => -1
; CHECK-LABEL: @undef_2(
; CHECK: ret i8 -1{{$}}
define i8 @undef_2() {
  %or = or i8 undef, 5
  ret i8 %or
}

; xor(undef:i8,undef) => 0
; CHECK-LABEL: @undef_3(
; CHECK: ret i8 0{{$}}
define i8 @undef_3() {
  %xor = xor i8 undef, undef
  ret i8 %xor
}

; mul(undef,3) => undef
; CHECK-LABEL: @undef_4(
; CHECK: ret i8 undef
define i8 @undef_4() {
  %mul = mul i8 undef, 3
  ret i8 %mul
}

; mul(undef,2) => 0
; CHECK-LABEL: @undef_5(
; CHECK: ret i8 0{{$}}
define i8 @undef_5() {
  %mul = mul i8 undef, 2
  ret i8 %mul
}

; shl(5,undef) => poison
; CHECK-LABEL: @undef_6(
; CHECK: ret i8 poison
define i8 @undef_6() {
  %shl = shl i8 5, undef
  ret i8 %shl
}

; add(<1,undef>,<poison,2>) => <poison,undef>
; CHECK-LABEL: @undef_7(
; CHECK: ret <2 x i8> <i8 poison, i8 undef>
define <2 x i8> @undef_7() {
  %add = add <2 x i8> <i8 1, i8 undef>, <i8 poison, i8 2>
  ret <2 x i8> %add
}

; fadd(undef:float,undef) => undef
; CHECK-LABEL: @undef_8(
; CHECK: ret float undef
define float @undef_8() {
  %fadd = fadd float undef, undef
  ret float %fadd
}

; frem(undef:float,undef) => nan
; CHECK-LABEL: @undef_9(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @undef_9() {
  %frem = frem float undef, undef
  ret float %frem
}

; fsub(-0.0,undef) => undef
; CHECK-LABEL: @undef_10(
; CHECK: ret float undef
define float @undef_10() {
  %fsub = fsub float -0.000000e+00, undef
  ret float %fsub
}

; fneg(<1.0,undef>) => <-1.0,undef>
; CHECK-LABEL: @undef_11(
; CHECK: ret <2 x float> <float -1.000000e+00, float undef>
define <2 x float> @undef_11() {
  %fneg = fneg <2 x float> <float 1.000000e+00, float undef>
  ret <2 x float> %fneg
}

; ult(undef,5) => false
; CHECK-LABEL: @undef_12(
; CHECK: ret i1 false
define i1 @undef_12() {
  %ult = icmp ult i8 undef, 5
  ret i1 %ult
}

; eq(undef,5) => undef
; CHECK-LABEL: @undef_13(
; CHECK: ret i1 undef
define i1 @undef_13() {
  %eq = icmp eq i8 undef, 5
  ret i1 %eq
}

; fult(undef,1.0) => true
; CHECK-LABEL: @undef_14(
; CHECK: ret i1 true
define i1 @undef_14() {
  %fult = fcmp ult float undef, 1.000000e+00
  ret i1 %fult
}

; zext.i16(undef:i8) => 0
; CHECK-LABEL: @undef_15(
; CHECK: ret i16 0{{$}}
define i16 @undef_15() {
  %zext = zext i8 undef to i16
  ret i16 %zext
}

; fpext.double(undef:float) => 0.0
; Not every double is the extension of a float.
; CHECK-LABEL: @undef_16(
; CHECK: ret double 0.000000e+00{{$}}
define double @undef_16() {
  %fpext = fpext float undef to double
  ret double %fpext
}

; trunc.i8(undef:i16) => undef
; CHECK-LABEL: @undef_17(
; CHECK: ret i8 undef
define i8 @undef_17() {
  %trunc = trunc i16 undef to i8
  ret i8 %trunc
}

; select(undef,undef,5) => undef
; CHECK-LABEL: @undef_18(
; CHECK: ret i8 undef
define i8 @undef_18() {
  %select = select i1 undef, i8 undef, i8 5
  ret i8 %select
}

; select(<undef,poison>,<1,2>,<3,4>) => <3,poison>
; CHECK-LABEL: @undef_19(
; CHECK: ret <2 x i8> <i8 3, i8 poison>
define <2 x i8> @undef_19() {
  %select = select <2 x i1> <i1 undef, i1 poison>, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  ret <2 x i8> %select
}

; freeze(<1,2>) => <1,2>
; CHECK-LABEL: @undef_20(
; CHECK: ret <2 x i8> <i8 1, i8 2>
define <2 x i8> @undef_20() {
  %freeze = freeze <2 x i8> <i8 1, i8 2>
  ret <2 x i8> %freeze
}

; freeze(<1,poison>) stays
; CHECK-LABEL: @undef_21(
; CHECK: ret <2 x i8> %freeze
define <2 x i8> @undef_21() {
  %freeze = freeze <2 x i8> <i8 1, i8 poison>
  ret <2 x i8> %freeze
}

; bswap(undef:i16) => undef
; CHECK-LABEL: @undef_calls_1(
; CHECK: ret i16 undef
define i16 @undef_calls_1() {
  %bswap = call i16 @llvm.bswap(i16 undef)
  ret i16 %bswap
}

; ctlz(undef:i8,true) => poison
; CHECK-LABEL: @undef_calls_2(
; CHECK: ret i8 poison
define i8 @undef_calls_2() {
  %ctlz = call i8 @llvm.ctlz(i8 undef, i1 true)
  ret i8 %ctlz
}

; abs(undef:i8,false) => 0
; CHECK-LABEL: @undef_calls_3(
; CHECK: ret i8 0{{$}}
define i8 @undef_calls_3() {
  %abs = call i8 @llvm.abs(i8 undef, i1 false)
  ret i8 %abs
}

; ctpop(undef:i8) => 0
; CHECK-LABEL: @undef_calls_4(
; CHECK: ret i8 0{{$}}
define i8 @undef_calls_4() {
  %ctpop = call i8 @llvm.ctpop(i8 undef)
  ret i8 %ctpop
}

; cos(undef:float) => 1.0
; CHECK-LABEL: @undef_calls_5(
; CHECK: ret float 1.000000e+00{{$}}
define float @undef_calls_5() {
  %cos = call float @llvm.cos(float undef)
  ret float %cos
}

; smax(undef,5) => 127
; CHECK-LABEL: @undef_calls_6(
; CHECK: ret i8 127{{$}}
define i8 @undef_calls_6() {
  %smax = call i8 @llvm.smax(i8 undef, i8 5)
  ret i8 %smax
}

; smin(undef,5) => -128
; CHECK-LABEL: @undef_calls_7(
; CHECK: ret i8 -128{{$}}
define i8 @undef_calls_7() {
  %smin = call i8 @llvm.smin(i8 undef, i8 5)
  ret i8 %smin
}

; uadd.sat(5,undef) => -1
; CHECK-LABEL: @undef_calls_8(
; CHECK: ret i8 -1{{$}}
define i8 @undef_calls_8() {
  %uadd_sat = call i8 @llvm.uadd.sat(i8 5, i8 undef)
  ret i8 %uadd_sat
}

; usub.sat(undef,5) => 0
; CHECK-LABEL: @undef_calls_9(
; CHECK: ret i8 0{{$}}
define i8 @undef_calls_9() {
  %usub_sat = call i8 @llvm.usub.sat(i8 undef, i8 5)
  ret i8 %usub_sat
}

; umin(undef:i8,undef) => undef
; CHECK-LABEL: @undef_calls_10(
; CHECK: ret i8 undef
define i8 @undef_calls_10() {
  %umin = call i8 @llvm.umin(i8 undef, i8 undef)
  ret i8 %umin
}

; minnum(undef,2.0) => 2.0
; CHECK-LABEL: @undef_calls_11(
; CHECK: ret float 2.000000e+00{{$}}
define float @undef_calls_11() {
  %minnum = call float @llvm.minnum(float undef, float 2.000000e+00)
  ret float %minnum
}

; maximum(2.0,undef) => 2.0
; CHECK-LABEL: @undef_calls_12(
; CHECK: ret float 2.000000e+00{{$}}
define float @undef_calls_12() {
  %maximum = call float @llvm.maximum(float 2.000000e+00, float undef)
  ret float %maximum
}

; field(sadd.with.overflow(undef,5),0) => -1
; CHECK-LABEL: @undef_calls_13(
; CHECK: ret i8 -1{{$}}
define i8 @undef_calls_13() {
  %sadd = call { i8, i1 } @llvm.sadd.with.overflow(i8 undef, i8 5)
  %field = extractvalue { i8, i1 } %sadd, 0
  ret i8 %field
}

; fshl(1,undef,2) => 4
; CHECK-LABEL: @undef_calls_14(
; CHECK: ret i8 4{{$}}
define i8 @undef_calls_14() {
  %fshl = call i8 @llvm.fshl(i8 1, i8 undef, i8 2)
  ret i8 %fshl
}

; fshr(1,2,undef) => 2
; CHECK-LABEL: @undef_calls_15(
; CHECK: ret i8 2{{$}}
define i8 @undef_calls_15() {
  %fshr = call i8 @llvm.fshr(i8 1, i8 2, i8 undef)
  ret i8 %fshr
}

; canonicalize(undef:float) => 0.0
; CHECK-LABEL: @undef_calls_16(
; CHECK: ret float 0.000000e+00{{$}}
define float @undef_calls_16() {
  %canonicalize = call float @llvm.canonicalize(float undef)
  ret float %canonicalize
}

; amdgcn.perm(undef:i32,undef,0) => undef
; CHECK-LABEL: @undef_calls_17(
; CHECK: ret i32 undef
define i32 @undef_calls_17() {
  %amdgcn_perm = call i32 @llvm.amdgcn.perm(i32 undef, i32 undef, i32 0)
  ret i32 %amdgcn_perm
}

; amdgcn.perm(undef:i32,258,201392129) => 66049
; CHECK-LABEL: @undef_calls_18(
; CHECK: ret i32 66049{{$}}
define i32 @undef_calls_18() {
  %amdgcn_perm = call i32 @llvm.amdgcn.perm(i32 undef, i32 258, i32 201392129)
  ret i32 %amdgcn_perm
}

; sub(ptrtoint.i64(gep(@a,3)),ptrtoint.i64(@a)) => 3
; CHECK-LABEL: @addresses_1(
; CHECK: ret i64 3{{$}}
define i64 @addresses_1() {
  %gep = getelementptr i8, ptr @a, i64 3
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr @a to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  ret i64 %sub
}

; and(ptrtoint.i64(gep(@a,1)),3) => 1
; CHECK-LABEL: @addresses_2(
; CHECK: ret i64 1{{$}}
define i64 @addresses_2() {
  %gep = getelementptr i8, ptr @a, i64 1
  %ptrtoint = ptrtoint ptr %gep to i64
  %and = and i64 %ptrtoint, 3
  ret i64 %and
}

; and(ptrtoint.i64(@a),-4) => ptrtoint (ptr @a to i64)
; CHECK-LABEL: @addresses_3(
; CHECK: ret i64 ptrtoint (ptr @a to i64)
define i64 @addresses_3() {
  %ptrtoint = ptrtoint ptr @a to i64
  %and = and i64 %ptrtoint, -4
  ret i64 %and
}

; and(ptrtoint.i64(@a),7) stays
; CHECK-LABEL: @addresses_4(
; CHECK: and i64 ptrtoint (ptr @a to i64), 7
; CHECK: ret i64 %and
define i64 @addresses_4() {
  %ptrtoint = ptrtoint ptr @a to i64
  %and = and i64 %ptrtoint, 7
  ret i64 %and
}

; and(ptrtoint.i64(@function),1) stays
; The layout does not say that a function pointer has its alignment.
; CHECK-LABEL: @addresses_5(
; CHECK: and i64 ptrtoint (ptr @function to i64), 1
; CHECK: ret i64 %and
define i64 @addresses_5() {
  %ptrtoint = ptrtoint ptr @function to i64
  %and = and i64 %ptrtoint, 1
  ret i64 %and
}

; mul(ptrtoint.i64(@a),0) => 0
; CHECK-LABEL: @addresses_6(
; CHECK: ret i64 0{{$}}
define i64 @addresses_6() {
  %ptrtoint = ptrtoint ptr @a to i64
  %mul = mul i64 %ptrtoint, 0
  ret i64 %mul
}

; urem(ptrtoint.i64(@a),1) => 0
; CHECK-LABEL: @addresses_7(
; CHECK: ret i64 0{{$}}
define i64 @addresses_7() {
  %ptrtoint = ptrtoint ptr @a to i64
  %urem = urem i64 %ptrtoint, 1
  ret i64 %urem
}

; udiv(ptrtoint.i64(@a),0) => poison
; CHECK-LABEL: @addresses_8(
; CHECK: ret i64 poison
define i64 @addresses_8() {
  %ptrtoint = ptrtoint ptr @a to i64
  %udiv = udiv i64 %ptrtoint, 0
  ret i64 %udiv
}

; add(2,add(ptrtoint.i64(@a),1)) => add (i64 ptrtoint (ptr @a to i64), i64 3)
; CHECK-LABEL: @addresses_9(
; CHECK: ret i64 add (i64 ptrtoint (ptr @a to i64), i64 3)
define i64 @addresses_9() {
  %ptrtoint = ptrtoint ptr @a to i64
  %add = add i64 %ptrtoint, 1
  %add2 = add i64 2, %add
  ret i64 %add2
}

; trunc.i8(ptrtoint.i64(@a)) => ptrtoint (ptr @a to i8)
; CHECK-LABEL: @addresses_10(
; CHECK: ret i8 ptrtoint (ptr @a to i8)
define i8 @addresses_10() {
  %ptrtoint = ptrtoint ptr @a to i64
  %trunc = trunc i64 %ptrtoint to i8
  ret i8 %trunc
}

; inttoptr.ptr(ptrtoint.i64(@a)) => @a
; CHECK-LABEL: @addresses_11(
; CHECK: ret ptr @a{{$}}
define ptr @addresses_11() {
  %ptrtoint = ptrtoint ptr @a to i64
  %inttoptr = inttoptr i64 %ptrtoint to ptr
  ret ptr %inttoptr
}

; ptrtoint.i32(inttoptr.ptr(5:i64)) => 5
; CHECK-LABEL: @addresses_12(
; CHECK: ret i32 5{{$}}
define i32 @addresses_12() {
  %inttoptr = inttoptr i64 5 to ptr
  %ptrtoint = ptrtoint ptr %inttoptr to i32
  ret i32 %ptrtoint
}

; ptrtoint.i64(gep.i32(null,3)) => 12
; CHECK-LABEL: @addresses_13(
; CHECK: ret i64 12{{$}}
define i64 @addresses_13() {
  %gep = getelementptr i32, ptr null, i64 3
  %ptrtoint = ptrtoint ptr %gep to i64
  ret i64 %ptrtoint
}

; ptrtoint.i64(gep(@a,neg(ptrtoint.i64(@b)))) => sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @b to i64))
; CHECK-LABEL: @addresses_14(
; CHECK: ret i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @b to i64))
define i64 @addresses_14() {
  %ptrtoint = ptrtoint ptr @b to i64
  %neg = sub i64 0, %ptrtoint
  %gep = getelementptr i8, ptr @a, i64 %neg
  %ptrtoint2 = ptrtoint ptr %gep to i64
  ret i64 %ptrtoint2
}

; gep(gep(@a,3),-3) => @a
; CHECK-LABEL: @addresses_15(
; CHECK: ret ptr @a{{$}}
define ptr @addresses_15() {
  %gep = getelementptr i8, ptr @a, i64 3
  %gep2 = getelementptr i8, ptr %gep, i64 -3
  ret ptr %gep2
}

; gep(@a,<1,2>:v2i8) => getelementptr (i8, ptr @a, <2 x i64> <i64 1, i64 2>)
; CHECK-LABEL: @addresses_16(
; CHECK: ret <2 x ptr> getelementptr (i8, ptr @a, <2 x i64> <i64 1, i64 2>)
define <2 x ptr> @addresses_16() {
  %gep = getelementptr i8, ptr @a, <2 x i8> <i8 1, i8 2>
  ret <2 x ptr> %gep
}

; extract(gep(@a,<1,2>:v2i64),1) => getelementptr (i8, ptr @a, i64 2)
; CHECK-LABEL: @addresses_17(
; CHECK: ret ptr getelementptr (i8, ptr @a, i64 2)
define ptr @addresses_17() {
  %gep = getelementptr i8, ptr @a, <2 x i64> <i64 1, i64 2>
  %extract = extractelement <2 x ptr> %gep, i32 1
  ret ptr %extract
}

; eq(@a,@b) => false
; CHECK-LABEL: @addresses_18(
; CHECK: ret i1 false
define i1 @addresses_18() {
  %eq = icmp eq ptr @a, @b
  ret i1 %eq
}

; eq(@a,@function) => false
; CHECK-LABEL: @addresses_19(
; CHECK: ret i1 false
define i1 @addresses_19() {
  %eq = icmp eq ptr @a, @function
  ret i1 %eq
}

; eq(@a,@merged) stays
; CHECK-LABEL: @addresses_20(
; CHECK: ret i1 %eq
define i1 @addresses_20() {
  %eq = icmp eq ptr @a, @merged
  ret i1 %eq
}

; eq(gep(@a,4),@b) stays
; CHECK-LABEL: @addresses_21(
; CHECK: icmp eq ptr getelementptr {{.*}}@a, i64 4), @b
; CHECK: ret i1 %eq
define i1 @addresses_21() {
  %gep = getelementptr i8, ptr @a, i64 4
  %eq = icmp eq ptr %gep, @b
  ret i1 %eq
}

; ult(gep(@a,1),gep(@a,2)) => true
; CHECK-LABEL: @addresses_22(
; CHECK: ret i1 true
define i1 @addresses_22() {
  %gep = getelementptr i8, ptr @a, i64 1
  %gep2 = getelementptr i8, ptr @a, i64 2
  %ult = icmp ult ptr %gep, %gep2
  ret i1 %ult
}

; ugt(@a,null) => true
; CHECK-LABEL: @addresses_23(
; CHECK: ret i1 true
define i1 @addresses_23() {
  %ugt = icmp ugt ptr @a, null
  ret i1 %ugt
}

; eq(ptrtoint.i64(@a),ptrtoint.i64(@b)) => false
; CHECK-LABEL: @addresses_24(
; CHECK: ret i1 false
define i1 @addresses_24() {
  %ptrtoint = ptrtoint ptr @a to i64
  %ptrtoint2 = ptrtoint ptr @b to i64
  %eq = icmp eq i64 %ptrtoint, %ptrtoint2
  ret i1 %eq
}

; ne(ptrtoint.i64(@a),0) => true
; CHECK-LABEL: @addresses_25(
; CHECK: ret i1 true
define i1 @addresses_25() {
  %ptrtoint = ptrtoint ptr @a to i64
  %ne = icmp ne i64 %ptrtoint, 0
  ret i1 %ne
}

; ult(inttoptr.ptr(3:i64),inttoptr.ptr(4:i64)) => true
; CHECK-LABEL: @addresses_26(
; CHECK: ret i1 true
define i1 @addresses_26() {
  %inttoptr = inttoptr i64 3 to ptr
  %inttoptr2 = inttoptr i64 4 to ptr
  %ult = icmp ult ptr %inttoptr, %inttoptr2
  ret i1 %ult
}

; is.constant(5) => true
; CHECK-LABEL: @addresses_27(
; CHECK: ret i1 true
define i1 @addresses_27() {
  %is_constant = call i1 @llvm.is.constant(i8 5)
  ret i1 %is_constant
}

; is.constant(@a) stays
; CHECK-LABEL: @addresses_28(
; CHECK: ret i1 %is_constant
define i1 @addresses_28() {
  %is_constant = call i1 @llvm.is.constant(ptr @a)
  ret i1 %is_constant
}

; load.i32(@words) => 50594050
; CHECK-LABEL: @loads_1(
; CHECK: ret i32 50594050{{$}}
define i32 @loads_1() {
  %load = load i32, ptr @words
  ret i32 %load
}

; load.i8(gep(@words,3)) => 3
; CHECK-LABEL: @loads_2(
; CHECK: ret i8 3{{$}}
define i8 @loads_2() {
  %gep = getelementptr i8, ptr @words, i64 3
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.i16(gep(@words,1)) => 1025
; CHECK-LABEL: @loads_3(
; CHECK: ret i16 1025{{$}}
define i16 @loads_3() {
  %gep = getelementptr i8, ptr @words, i64 1
  %load = load i16, ptr %gep
  ret i16 %load
}

; load.i8(gep(@words,4)) => poison
; CHECK-LABEL: @loads_4(
; CHECK: ret i8 poison
define i8 @loads_4() {
  %gep = getelementptr i8, ptr @words, i64 4
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.v2i8(@words) => <2,1>
; CHECK-LABEL: @loads_5(
; CHECK: ret <2 x i8> <i8 2, i8 1>
define <2 x i8> @loads_5() {
  %load = load <2 x i8>, ptr @words
  ret <2 x i8> %load
}

; load.i16(gep(@alias,2)) => 772
; CHECK-LABEL: @loads_6(
; CHECK: ret i16 772{{$}}
define i16 @loads_6() {
  %gep = getelementptr i8, ptr @alias, i64 2
  %load = load i16, ptr %gep
  ret i16 %load
}

; load.float(gep(@ones,2)) => 0xFFFFFFFFE0000000
; CHECK-LABEL: @loads_7(
; CHECK: ret float 0xFFFFFFFFE0000000{{$}}
define float @loads_7() {
  %gep = getelementptr i8, ptr @ones, i64 2
  %load = load float, ptr %gep
  ret float %load
}

; load.i32(gep(@mixed,4)) => 2
; CHECK-LABEL: @loads_8(
; CHECK: ret i32 2{{$}}
define i32 @loads_8() {
  %gep = getelementptr i8, ptr @mixed, i64 4
  %load = load i32, ptr %gep
  ret i32 %load
}

; load.i64(gep(@mixed,8)) => ptrtoint (ptr @a to i64)
; CHECK-LABEL: @loads_9(
; CHECK: ret i64 ptrtoint (ptr @a to i64)
define i64 @loads_9() {
  %gep = getelementptr i8, ptr @mixed, i64 8
  %load = load i64, ptr %gep
  ret i64 %load
}

; load.i32(gep(@mixed,8)) stays
; CHECK-LABEL: @loads_10(
; CHECK: load i32, ptr getelementptr {{.*}}@mixed, i64 8)
; CHECK: ret i32 %load
define i32 @loads_10() {
  %gep = getelementptr i8, ptr @mixed, i64 8
  %load = load i32, ptr %gep
  ret i32 %load
}

; load.i32(@lanes) => 131073
; CHECK-LABEL: @loads_11(
; CHECK: ret i32 131073{{$}}
define i32 @loads_11() {
  %load = load i32, ptr @lanes
  ret i32 %load
}

; load.ptr(@ones) => inttoptr (i64 -1 to ptr)
; CHECK-LABEL: @loads_12(
; CHECK: ret ptr inttoptr (i64 -1 to ptr)
define ptr @loads_12() {
  %load = load ptr, ptr @ones
  ret ptr %load
}

; load.i16(gep(@lanes,2)) => 2
; CHECK-LABEL: @loads_13(
; CHECK: ret i16 2{{$}}
define i16 @loads_13() {
  %gep = getelementptr i8, ptr @lanes, i64 2
  %load = load i16, ptr %gep
  ret i16 %load
}

; masked.load.v2i16(@lanes,<1,0>:v2i1,7:v2i16) => <1,7>
; CHECK-LABEL: @loads_14(
; CHECK: ret <2 x i16> <i16 1, i16 7>
define <2 x i16> @loads_14() {
  %masked_load = call <2 x i16> @llvm.masked.load(ptr @lanes, <2 x i1> <i1 true, i1 false>, <2 x i16> splat (i16 7))
  ret <2 x i16> %masked_load
}

; bitcast.i16(<1,2>) => 513
; CHECK-LABEL: @vectors_1(
; CHECK: ret i16 513{{$}}
define i16 @vectors_1() {
  %bitcast = bitcast <2 x i8> <i8 1, i8 2> to i16
  ret i16 %bitcast
}

; bitcast.v2i8(513:i16) => <1,2>
; CHECK-LABEL: @vectors_2(
; CHECK: ret <2 x i8> <i8 1, i8 2>
define <2 x i8> @vectors_2() {
  %bitcast = bitcast i16 513 to <2 x i8>
  ret <2 x i8> %bitcast
}

; bitcast.v4i8(<undef,poison>:v2i16) => <undef,undef,poison,poison>
; CHECK-LABEL: @vectors_3(
; CHECK: ret <4 x i8> <i8 undef, i8 undef, i8 poison, i8 poison>
define <4 x i8> @vectors_3() {
  %bitcast = bitcast <2 x i16> <i16 undef, i16 poison> to <4 x i8>
  ret <4 x i8> %bitcast
}

; bitcast.nxv1i16(1:nxv2i8) => 257
; CHECK-LABEL: @vectors_4(
; CHECK: ret <vscale x 1 x i16> splat (i16 257)
define <vscale x 1 x i16> @vectors_4() {
  %bitcast = bitcast <vscale x 2 x i8> splat (i8 1) to <vscale x 1 x i16>
  ret <vscale x 1 x i16> %bitcast
}

; sitofp.v2f(<1,-2>) => <1.0,-2.0>
; CHECK-LABEL: @vectors_5(
; CHECK: ret <2 x float> <float 1.000000e+00, float -2.000000e+00>
define <2 x float> @vectors_5() {
  %sitofp = sitofp <2 x i8> <i8 1, i8 -2> to <2 x float>
  ret <2 x float> %sitofp
}

; ult(<1,5>,<3,3>) => <1,0>
; CHECK-LABEL: @vectors_6(
; CHECK: ret <2 x i1> <i1 true, i1 false>
define <2 x i1> @vectors_6() {
  %ult = icmp ult <2 x i8> <i8 1, i8 5>, <i8 3, i8 3>
  ret <2 x i1> %ult
}

; insert(<1,2>,7,1) => <1,7>
; CHECK-LABEL: @vectors_7(
; CHECK: ret <2 x i8> <i8 1, i8 7>
define <2 x i8> @vectors_7() {
  %insert = insertelement <2 x i8> <i8 1, i8 2>, i8 7, i32 1
  ret <2 x i8> %insert
}

; insert(<1,2>,7,2) => poison
; CHECK-LABEL: @vectors_8(
; CHECK: ret <2 x i8> poison
define <2 x i8> @vectors_8() {
  %insert = insertelement <2 x i8> <i8 1, i8 2>, i8 7, i32 2
  ret <2 x i8> %insert
}

; extract(<1,2>,undef) => poison
; CHECK-LABEL: @vectors_9(
; CHECK: ret i8 poison
define i8 @vectors_9() {
  %extract = extractelement <2 x i8> <i8 1, i8 2>, i32 undef
  ret i8 %extract
}

; shuffle(<1,2>,<3,4>,<3,poison,0>) => <4,poison,1>
; CHECK-LABEL: @vectors_10(
; CHECK: ret <3 x i8> <i8 4, i8 poison, i8 1>
define <3 x i8> @vectors_10() {
  %shuffle = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <3 x i32> <i32 3, i32 poison, i32 0>
  ret <3 x i8> %shuffle
}

; vector.reverse(<1,2>) => <2,1>
; CHECK-LABEL: @vectors_11(
; CHECK: ret <2 x i8> <i8 2, i8 1>
define <2 x i8> @vectors_11() {
  %vector_reverse = call <2 x i8> @llvm.vector.reverse(<2 x i8> <i8 1, i8 2>)
  ret <2 x i8> %vector_reverse
}

; vector.reverse(3:nxv2i8) => 3
; CHECK-LABEL: @vectors_12(
; CHECK: ret <vscale x 2 x i8> splat (i8 3)
define <vscale x 2 x i8> @vectors_12() {
  %vector_reverse = call <vscale x 2 x i8> @llvm.vector.reverse(<vscale x 2 x i8> splat (i8 3))
  ret <vscale x 2 x i8> %vector_reverse
}

; vector.extract.v2i8(<1,2,3,4>,2) => <3,4>
; CHECK-LABEL: @vectors_13(
; CHECK: ret <2 x i8> <i8 3, i8 4>
define <2 x i8> @vectors_13() {
  %vector_extract = call <2 x i8> @llvm.vector.extract(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, i64 2)
  ret <2 x i8> %vector_extract
}

; vector.insert(<1,2,3,4>:v4i8,<8,9>:v2i8,2) => <1,2,8,9>
; CHECK-LABEL: @vectors_14(
; CHECK: ret <4 x i8> <i8 1, i8 2, i8 8, i8 9>
define <4 x i8> @vectors_14() {
  %vector_insert = call <4 x i8> @llvm.vector.insert(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <2 x i8> <i8 8, i8 9>, i64 2)
  ret <4 x i8> %vector_insert
}

; vector.reduce.add(<1,2,3,4>) => 10
; CHECK-LABEL: @vectors_15(
; CHECK: ret i8 10{{$}}
define i8 @vectors_15() {
  %vector_reduce_add = call i8 @llvm.vector.reduce.add(<4 x i8> <i8 1, i8 2, i8 3, i8 4>)
  ret i8 %vector_reduce_add
}

; vector.reduce.mul(<1,2,3,4>) => 24
; CHECK-LABEL: @vectors_16(
; CHECK: ret i8 24{{$}}
define i8 @vectors_16() {
  %vector_reduce_mul = call i8 @llvm.vector.reduce.mul(<4 x i8> <i8 1, i8 2, i8 3, i8 4>)
  ret i8 %vector_reduce_mul
}

; vector.reduce.and(<7,14>) => 6
; CHECK-LABEL: @vectors_17(
; CHECK: ret i8 6{{$}}
define i8 @vectors_17() {
  %vector_reduce_and = call i8 @llvm.vector.reduce.and(<2 x i8> <i8 7, i8 14>)
  ret i8 %vector_reduce_and
}

; vector.reduce.or(<1,poison>) => poison
; CHECK-LABEL: @vectors_18(
; CHECK: ret i8 poison
define i8 @vectors_18() {
  %vector_reduce_or = call i8 @llvm.vector.reduce.or(<2 x i8> <i8 1, i8 poison>)
  ret i8 %vector_reduce_or
}

; vector.reduce.xor(<7,14>) => 9
; CHECK-LABEL: @vectors_19(
; CHECK: ret i8 9{{$}}
define i8 @vectors_19() {
  %vector_reduce_xor = call i8 @llvm.vector.reduce.xor(<2 x i8> <i8 7, i8 14>)
  ret i8 %vector_reduce_xor
}

; vector.reduce.smin(<7,-1>) => -1
; CHECK-LABEL: @vectors_20(
; CHECK: ret i8 -1{{$}}
define i8 @vectors_20() {
  %vector_reduce_smin = call i8 @llvm.vector.reduce.smin(<2 x i8> <i8 7, i8 -1>)
  ret i8 %vector_reduce_smin
}

; vector.reduce.smax(<7,-1>) => 7
; CHECK-LABEL: @vectors_21(
; CHECK: ret i8 7{{$}}
define i8 @vectors_21() {
  %vector_reduce_smax = call i8 @llvm.vector.reduce.smax(<2 x i8> <i8 7, i8 -1>)
  ret i8 %vector_reduce_smax
}

; vector.reduce.umin(<7,-1>) => 7
; CHECK-LABEL: @vectors_22(
; CHECK: ret i8 7{{$}}
define i8 @vectors_22() {
  %vector_reduce_umin = call i8 @llvm.vector.reduce.umin(<2 x i8> <i8 7, i8 -1>)
  ret i8 %vector_reduce_umin
}

; vector.reduce.umax(3:nxv2i8) => 3
; CHECK-LABEL: @vectors_23(
; CHECK: ret i8 3{{$}}
define i8 @vectors_23() {
  %vector_reduce_umax = call i8 @llvm.vector.reduce.umax(<vscale x 2 x i8> splat (i8 3))
  ret i8 %vector_reduce_umax
}

; vector.reduce.add(3:nxv2i8) stays
; CHECK-LABEL: @vectors_24(
; CHECK: ret i8 %vector_reduce_add
define i8 @vectors_24() {
  %vector_reduce_add = call i8 @llvm.vector.reduce.add(<vscale x 2 x i8> splat (i8 3))
  ret i8 %vector_reduce_add
}

; get.active.lane.mask.v4i1(5:i32,7) => <1,1,0,0>
; CHECK-LABEL: @vectors_25(
; CHECK: ret <4 x i1> <i1 true, i1 true, i1 false, i1 false>
define <4 x i1> @vectors_25() {
  %get_active_lane_mask = call <4 x i1> @llvm.get.active.lane.mask(i32 5, i32 7)
  ret <4 x i1> %get_active_lane_mask
}

; field(uadd.with.overflow(<-1,1>,<1,1>),1) => <1,0>
; CHECK-LABEL: @vectors_26(
; CHECK: ret <2 x i1> <i1 true, i1 false>
define <2 x i1> @vectors_26() {
  %uadd = call { <2 x i8>, <2 x i1> } @llvm.uadd.with.overflow(<2 x i8> <i8 -1, i8 1>, <2 x i8> <i8 1, i8 1>)
  %field = extractvalue { <2 x i8>, <2 x i1> } %uadd, 1
  ret <2 x i1> %field
}

; sadd.sat(100,100) => 127
; CHECK-LABEL: @integers_1(
; CHECK: ret i8 127{{$}}
define i8 @integers_1() {
  %sadd_sat = call i8 @llvm.sadd.sat(i8 100, i8 100)
  ret i8 %sadd_sat
}

; ssub.sat(-100,100) => -128
; CHECK-LABEL: @integers_2(
; CHECK: ret i8 -128{{$}}
define i8 @integers_2() {
  %ssub_sat = call i8 @llvm.ssub.sat(i8 -100, i8 100)
  ret i8 %ssub_sat
}

; usub.sat(3,5) => 0
; CHECK-LABEL: @integers_3(
; CHECK: ret i8 0{{$}}
define i8 @integers_3() {
  %usub_sat = call i8 @llvm.usub.sat(i8 3, i8 5)
  ret i8 %usub_sat
}

; field(ssub.with.overflow(-128,1),1) => true
; CHECK-LABEL: @integers_4(
; CHECK: ret i1 true
define i1 @integers_4() {
  %ssub = call { i8, i1 } @llvm.ssub.with.overflow(i8 -128, i8 1)
  %field = extractvalue { i8, i1 } %ssub, 1
  ret i1 %field
}

; field(umul.with.overflow(16,16),1) => true
; CHECK-LABEL: @integers_5(
; CHECK: ret i1 true
define i1 @integers_5() {
  %umul = call { i8, i1 } @llvm.umul.with.overflow(i8 16, i8 16)
  %field = extractvalue { i8, i1 } %umul, 1
  ret i1 %field
}

; scmp.i8(-1,1) => -1
; CHECK-LABEL: @integers_6(
; CHECK: ret i8 -1{{$}}
define i8 @integers_6() {
  %scmp = call i8 @llvm.scmp(i8 -1, i8 1)
  ret i8 %scmp
}

; ucmp.i8(-1,1) => 1
; CHECK-LABEL: @integers_7(
; CHECK: ret i8 1{{$}}
define i8 @integers_7() {
  %ucmp = call i8 @llvm.ucmp(i8 -1, i8 1)
  ret i8 %ucmp
}

; smul.fix(6,-6,2) => -9
; CHECK-LABEL: @integers_8(
; CHECK: ret i8 -9{{$}}
define i8 @integers_8() {
  %smul_fix = call i8 @llvm.smul.fix(i8 6, i8 -6, i32 2)
  ret i8 %smul_fix
}

; umul.fix.sat(100,100,2) => -1
; CHECK-LABEL: @integers_9(
; CHECK: ret i8 -1{{$}}
define i8 @integers_9() {
  %umul_fix_sat = call i8 @llvm.umul.fix.sat(i8 100, i8 100, i32 2)
  ret i8 %umul_fix_sat
}

; abs(-128,true) => poison
; CHECK-LABEL: @integers_10(
; CHECK: ret i8 poison
define i8 @integers_10() {
  %abs = call i8 @llvm.abs(i8 -128, i1 true)
  ret i8 %abs
}

; cttz(8,true) => 3
; CHECK-LABEL: @integers_11(
; CHECK: ret i8 3{{$}}
define i8 @integers_11() {
  %cttz = call i8 @llvm.cttz(i8 8, i1 true)
  ret i8 %cttz
}

; ctlz(0,true) => poison
; CHECK-LABEL: @integers_12(
; CHECK: ret i8 poison
define i8 @integers_12() {
  %ctlz = call i8 @llvm.ctlz(i8 0, i1 true)
  ret i8 %ctlz
}

; bitreverse(1) => -128
; CHECK-LABEL: @integers_13(
; CHECK: ret i8 -128{{$}}
define i8 @integers_13() {
  %bitreverse = call i8 @llvm.bitreverse(i8 1)
  ret i8 %bitreverse
}

; fshr(1,2,1) => -127
; CHECK-LABEL: @integers_14(
; CHECK: ret i8 -127{{$}}
define i8 @integers_14() {
  %fshr = call i8 @llvm.fshr(i8 1, i8 2, i8 1)
  ret i8 %fshr
}

; sshl.sat(33,2) => 127
; CHECK-LABEL: @integers_15(
; CHECK: ret i8 127{{$}}
define i8 @integers_15() {
  %sshl_sat = call i8 @llvm.sshl.sat(i8 33, i8 2)
  ret i8 %sshl_sat
}

; ushl.sat(1,8) => poison
; CHECK-LABEL: @integers_16(
; CHECK: ret i8 poison
define i8 @integers_16() {
  %ushl_sat = call i8 @llvm.ushl.sat(i8 1, i8 8)
  ret i8 %ushl_sat
}

; powi(2.0:double,-2) => 0.25
; CHECK-LABEL: @floats_1(
; CHECK: ret double 2.500000e-01{{$}}
define double @floats_1() {
  %powi = call double @llvm.powi(double 2.000000e+00, i32 -2)
  ret double %powi
}

; powi(nan:double,2147483647) => nan
; A NaN may not bring a payload of its own.
; CHECK-LABEL: @floats_2(
; CHECK: ret double 0x7FF8000000000000{{$}}
define double @floats_2() {
  %powi = call double @llvm.powi(double 0x7FF8000000000000, i32 2147483647)
  ret double %powi
}

; powi(nan:float,3) => nan
; CHECK-LABEL: @floats_3(
; CHECK: ret float 0x7FF8000000000000{{$}}
define float @floats_3() {
  %powi = call float @llvm.powi(float 0x7FF8000000000000, i32 3)
  ret float %powi
}

; ldexp(1.5,3) => 12.0
; CHECK-LABEL: @floats_4(
; CHECK: ret float 1.200000e+01{{$}}
define float @floats_4() {
  %ldexp = call float @llvm.ldexp(float 1.500000e+00, i32 3)
  ret float %ldexp
}

; field(frexp(12.0),1) => 4
; CHECK-LABEL: @floats_5(
; CHECK: ret i32 4{{$}}
define i32 @floats_5() {
  %frexp = call { float, i32 } @llvm.frexp(float 1.200000e+01)
  %field = extractvalue { float, i32 } %frexp, 1
  ret i32 %field
}

; field(modf(-2.5),0) => -0.5
; CHECK-LABEL: @floats_6(
; CHECK: ret float -5.000000e-01{{$}}
define float @floats_6() {
  %modf = call { float, float } @llvm.modf(float -2.500000e+00)
  %field = extractvalue { float, float } %modf, 0
  ret float %field
}

; field(modf(inf:float),0) => 0.0
; CHECK-LABEL: @floats_7(
; CHECK: ret float 0.000000e+00{{$}}
define float @floats_7() {
  %modf = call { float, float } @llvm.modf(float 0x7FF0000000000000)
  %field = extractvalue { float, float } %modf, 0
  ret float %field
}

; field(sincos(0.0),1) => 1.0
; CHECK-LABEL: @floats_8(
; CHECK: ret float 1.000000e+00{{$}}
define float @floats_8() {
  %sincos = call { float, float } @llvm.sincos(float 0.000000e+00)
  %field = extractvalue { float, float } %sincos, 1
  ret float %field
}

; copysign(2.0,-0.0) => -2.0
; CHECK-LABEL: @floats_9(
; CHECK: ret float -2.000000e+00{{$}}
define float @floats_9() {
  %copysign = call float @llvm.copysign(float 2.000000e+00, float -0.000000e+00)
  ret float %copysign
}

; round(2.5) => 3.0
; CHECK-LABEL: @floats_10(
; CHECK: ret float 3.000000e+00{{$}}
define float @floats_10() {
  %round = call float @llvm.round(float 2.500000e+00)
  ret float %round
}

; rint(2.5) => 2.0
; CHECK-LABEL: @floats_11(
; CHECK: ret float 2.000000e+00{{$}}
define float @floats_11() {
  %rint = call float @llvm.rint(float 2.500000e+00)
  ret float %rint
}

; ceil(-0.5) => -0.0
; CHECK-LABEL: @floats_12(
; CHECK: ret float -0.000000e+00{{$}}
define float @floats_12() {
  %ceil = call float @llvm.ceil(float -5.000000e-01)
  ret float %ceil
}

; minimum(0.0,-0.0) => -0.0
; CHECK-LABEL: @floats_13(
; CHECK: ret float -0.000000e+00{{$}}
define float @floats_13() {
  %minimum = call float @llvm.minimum(float 0.000000e+00, float -0.000000e+00)
  ret float %minimum
}

; maximumnum(nan,2.0) => 2.0
; CHECK-LABEL: @floats_14(
; CHECK: ret float 2.000000e+00{{$}}
define float @floats_14() {
  %maximumnum = call float @llvm.maximumnum(float 0x7FF8000000000000, float 2.000000e+00)
  ret float %maximumnum
}

; fma(2.0,3.0,1.0) => 7.0
; CHECK-LABEL: @floats_15(
; CHECK: ret float 7.000000e+00{{$}}
define float @floats_15() {
  %fma = call float @llvm.fma(float 2.000000e+00, float 3.000000e+00, float 1.000000e+00)
  ret float %fma
}

; sqrt(-1.0) stays
; CHECK-LABEL: @floats_16(
; CHECK: ret float %sqrt
define float @floats_16() {
  %sqrt = call float @llvm.sqrt(float -1.000000e+00)
  ret float %sqrt
}

; is.fpclass(-0.0,32) => true
; CHECK-LABEL: @floats_17(
; CHECK: ret i1 true
define i1 @floats_17() {
  %is_fpclass = call i1 @llvm.is.fpclass(float -0.000000e+00, i32 32)
  ret i1 %is_fpclass
}

; fptosi.sat.i8(300.0) => 127
; CHECK-LABEL: @floats_18(
; CHECK: ret i8 127{{$}}
define i8 @floats_18() {
  %fptosi_sat = call i8 @llvm.fptosi.sat(float 3.000000e+02)
  ret i8 %fptosi_sat
}

; lround.i32(2.5) => 3
; CHECK-LABEL: @floats_19(
; CHECK: ret i32 3{{$}}
define i32 @floats_19() {
  %lround = call i32 @llvm.lround(float 2.500000e+00)
  ret i32 %lround
}

; lrint.i32(2.5) => 2
; CHECK-LABEL: @floats_20(
; CHECK: ret i32 2{{$}}
define i32 @floats_20() {
  %lrint = call i32 @llvm.lrint(float 2.500000e+00)
  ret i32 %lrint
}

; lround.i32(nan:float) stays
; CHECK-LABEL: @floats_21(
; CHECK: ret i32 %lround
define i32 @floats_21() {
  %lround = call i32 @llvm.lround(float 0x7FF8000000000000)
  ret i32 %lround
}

; convert.to.fp16.i16(1.0) => 15360
; CHECK-LABEL: @floats_22(
; CHECK: ret i16 15360{{$}}
define i16 @floats_22() {
  %convert_to_fp16 = call i16 @llvm.convert.to.fp16(float 1.000000e+00)
  ret i16 %convert_to_fp16
}

; convert.from.fp16.float(15360:i16) => 1.0
; CHECK-LABEL: @floats_23(
; CHECK: ret float 1.000000e+00{{$}}
define float @floats_23() {
  %convert_from_fp16 = call float @llvm.convert.from.fp16(i16 15360)
  ret float %convert_from_fp16
}

; canonicalize(<1.0,-0.0>) => <1.0,-0.0>
; CHECK-LABEL: @floats_24(
; CHECK: ret <2 x float> <float 1.000000e+00, float -0.000000e+00>
define <2 x float> @floats_24() {
  %canonicalize = call <2 x float> @llvm.canonicalize(<2 x float> <float 1.000000e+00, float -0.000000e+00>)
  ret <2 x float> %canonicalize
}

; canonicalize(nan:float) stays
; CHECK-LABEL: @floats_25(
; CHECK: ret float %canonicalize
define float @floats_25() {
  %canonicalize = call float @llvm.canonicalize(float 0x7FF8000000000000)
  ret float %canonicalize
}

; rint.strict(2.5) stays
; CHECK-LABEL: @floats_26(
; CHECK: ret float %rint
define float @floats_26() strictfp {
  %rint = call float @llvm.rint(float 2.500000e+00) strictfp
  ret float %rint
}

; floor.strict(2.5) => 2.0
; CHECK-LABEL: @floats_27(
; CHECK: ret float 2.000000e+00{{$}}
define float @floats_27() strictfp {
  %floor = call float @llvm.floor(float 2.500000e+00) strictfp
  ret float %floor
}

; floor(-tiny) => -1.0
; CHECK-LABEL: @denormals_1(
; CHECK: ret float -1.000000e+00{{$}}
define float @denormals_1() {
  %floor = call float @llvm.floor(float 0xB6A0000000000000)
  ret float %floor
}

; floor(-tiny), where denormals are read as zero, stays
; CHECK-LABEL: @denormals_2(
; CHECK: ret float %floor
define float @denormals_2() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %floor = call float @llvm.floor(float 0xB6A0000000000000)
  ret float %floor
}

; sqrt(tiny), with a dynamic denormal mode, stays
; CHECK-LABEL: @denormals_3(
; CHECK: ret float %sqrt
define float @denormals_3() "denormal-fp-math"="dynamic,dynamic" {
  %sqrt = call float @llvm.sqrt(float 0x36A0000000000000)
  ret float %sqrt
}

; fpext.double(tiny), where denormals are read as zero, stays
; CHECK-LABEL: @denormals_4(
; CHECK: ret double %fpext
define double @denormals_4() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fpext = fpext float 0x36A0000000000000 to double
  ret double %fpext
}

; fabs(-tiny), where denormals are read as zero, => tiny
; CHECK-LABEL: @denormals_5(
; CHECK: ret float 0x36A0000000000000{{$}}
define float @denormals_5() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fabs = call float @llvm.fabs(float 0xB6A0000000000000)
  ret float %fabs
}

; canonicalize(-tiny), where denormals are read as zero, => -0.0
; CHECK-LABEL: @denormals_6(
; CHECK: ret float -0.000000e+00{{$}}
define float @denormals_6() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %canonicalize = call float @llvm.canonicalize(float 0xB6A0000000000000)
  ret float %canonicalize
}

; canonicalize(tiny), with a dynamic denormal mode, stays
; CHECK-LABEL: @denormals_7(
; CHECK: ret float %canonicalize
define float @denormals_7() "denormal-fp-math"="dynamic,dynamic" {
  %canonicalize = call float @llvm.canonicalize(float 0x36A0000000000000)
  ret float %canonicalize
}

; fmul(tiny,4.0), where denormals are read as zero, => 0.0
; CHECK-LABEL: @denormals_8(
; CHECK: ret float 0.000000e+00{{$}}
define float @denormals_8() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fmul = fmul float 0x36A0000000000000, 4.000000e+00
  ret float %fmul
}

; pow(2.0,10.0) => 1024.0
; CHECK-LABEL: @library_1(
; CHECK: ret double 1.024000e+03{{$}}
define double @library_1() {
  %pow = call double @pow(double 2.000000e+00, double 1.000000e+01)
  ret double %pow
}

; pow(0.0,-1.0) stays
; It sets errno.
; CHECK-LABEL: @library_2(
; CHECK: ret double %pow
define double @library_2() {
  %pow = call double @pow(double 0.000000e+00, double -1.000000e+00)
  ret double %pow
}

; log(0.0) stays
; CHECK-LABEL: @library_3(
; CHECK: ret double %log
define double @library_3() {
  %log = call double @log(double 0.000000e+00)
  ret double %log
}

; exp(1000.0) stays
; CHECK-LABEL: @library_4(
; CHECK: ret double %exp
define double @library_4() {
  %exp = call double @exp(double 1.000000e+03)
  ret double %exp
}

; sqrt(-1.0) stays
; CHECK-LABEL: @library_5(
; CHECK: ret double %sqrt
define double @library_5() {
  %sqrt = call double @sqrt(double -1.000000e+00)
  ret double %sqrt
}

; fmod(7.0,4.0) => 3.0
; CHECK-LABEL: @library_6(
; CHECK: ret double 3.000000e+00{{$}}
define double @library_6() {
  %fmod = call double @fmod(double 7.000000e+00, double 4.000000e+00)
  ret double %fmod
}

; fmod(7.0,0.0) stays
; CHECK-LABEL: @library_7(
; CHECK: ret double %fmod
define double @library_7() {
  %fmod = call double @fmod(double 7.000000e+00, double 0.000000e+00)
  ret double %fmod
}

; remainder(7.0,4.0) => -1.0
; CHECK-LABEL: @library_8(
; CHECK: ret double -1.000000e+00{{$}}
define double @library_8() {
  %remainder = call double @remainder(double 7.000000e+00, double 4.000000e+00)
  ret double %remainder
}

; logb(12.0) => 3.0
; CHECK-LABEL: @library_9(
; CHECK: ret double 3.000000e+00{{$}}
define double @library_9() {
  %logb = call double @logb(double 1.200000e+01)
  ret double %logb
}

; ilogb(0.0) stays
; CHECK-LABEL: @library_10(
; CHECK: ret i32 %ilogb
define i32 @library_10() {
  %ilogb = call i32 @ilogb(double 0.000000e+00)
  ret i32 %ilogb
}

; ilogb(12.0) => 3
; CHECK-LABEL: @library_11(
; CHECK: ret i32 3{{$}}
define i32 @library_11() {
  %ilogb = call i32 @ilogb(double 1.200000e+01)
  ret i32 %ilogb
}

; ldexp(1.0,3) => 8.0
; CHECK-LABEL: @library_12(
; CHECK: ret double 8.000000e+00{{$}}
define double @library_12() {
  %ldexp = call double @ldexp(double 1.000000e+00, i32 3)
  ret double %ldexp
}

; ldexp(1.0,2000) stays
; CHECK-LABEL: @library_13(
; CHECK: ret double %ldexp
define double @library_13() {
  %ldexp = call double @ldexp(double 1.000000e+00, i32 2000)
  ret double %ldexp
}

; cbrt(27.0) => 3.0
; CHECK-LABEL: @library_14(
; CHECK: ret double 3.000000e+00{{$}}
define double @library_14() {
  %cbrt = call double @cbrt(double 2.700000e+01)
  ret double %cbrt
}

; atan2(0.0,0.0) stays
; CHECK-LABEL: @library_15(
; CHECK: ret double %atan2
define double @library_15() {
  %atan2 = call double @atan2(double 0.000000e+00, double 0.000000e+00)
  ret double %atan2
}

; __exp_finite(0.0) => 1.0
; CHECK-LABEL: @library_16(
; CHECK: ret double 1.000000e+00{{$}}
define double @library_16() {
  %exp_finite = call double @__exp_finite(double 0.000000e+00)
  ret double %exp_finite
}

; floorf(1.5) => 1.0
; CHECK-LABEL: @library_17(
; CHECK: ret float 1.000000e+00{{$}}
define float @library_17() {
  %floorf = call float @floorf(float 1.500000e+00)
  ret float %floorf
}

; floor.nobuiltin(1.5) stays
; CHECK-LABEL: @library_18(
; CHECK: ret double %floor
define double @library_18() {
  %floor = call double @floor(double 1.500000e+00) nobuiltin
  ret double %floor
}

; floor.strict(1.5) stays
; CHECK-LABEL: @library_19(
; CHECK: ret double %floor
define double @library_19() strictfp {
  %floor = call double @floor(double 1.500000e+00) strictfp
  ret double %floor
}

; constrained.fadd(1.0,2.0,"round.dynamic","fpexcept.strict") => 3.0
; CHECK-LABEL: @strict_1(
; CHECK: ret float 3.000000e+00{{$}}
define float @strict_1() strictfp {
  %fadd = call float @llvm.experimental.constrained.fadd(float 1.000000e+00, float 2.000000e+00, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %fadd
}

; constrained.fsub(1.0,1.0,"round.dynamic","fpexcept.ignore") stays
; Rounding down, it is -0.0.
; CHECK-LABEL: @strict_2(
; CHECK: ret float %fsub
define float @strict_2() strictfp {
  %fsub = call float @llvm.experimental.constrained.fsub(float 1.000000e+00, float 1.000000e+00, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %fsub
}

; constrained.fsub(1.0,1.0,"round.downward","fpexcept.ignore") => -0.0
; CHECK-LABEL: @strict_3(
; CHECK: ret float -0.000000e+00{{$}}
define float @strict_3() strictfp {
  %fsub = call float @llvm.experimental.constrained.fsub(float 1.000000e+00, float 1.000000e+00, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  ret float %fsub
}

; constrained.fmul(huge,2.0,"round.towardzero","fpexcept.ignore") => huge
; CHECK-LABEL: @strict_4(
; CHECK: ret float 0x47EFFFFFE0000000{{$}}
define float @strict_4() strictfp {
  %fmul = call float @llvm.experimental.constrained.fmul(float 0x47EFFFFFE0000000, float 2.000000e+00, metadata !"round.towardzero", metadata !"fpexcept.ignore") strictfp
  ret float %fmul
}

; constrained.fmul(huge,2.0,"round.towardzero","fpexcept.strict") stays
; CHECK-LABEL: @strict_5(
; CHECK: ret float %fmul
define float @strict_5() strictfp {
  %fmul = call float @llvm.experimental.constrained.fmul(float 0x47EFFFFFE0000000, float 2.000000e+00, metadata !"round.towardzero", metadata !"fpexcept.strict") strictfp
  ret float %fmul
}

; constrained.frem(7.0,4.0,"round.tonearest","fpexcept.strict") => 3.0
; CHECK-LABEL: @strict_6(
; CHECK: ret float 3.000000e+00{{$}}
define float @strict_6() strictfp {
  %frem = call float @llvm.experimental.constrained.frem(float 7.000000e+00, float 4.000000e+00, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret float %frem
}

; constrained.fma(2.0,3.0,1.0,"round.upward","fpexcept.strict") => 7.0
; CHECK-LABEL: @strict_7(
; CHECK: ret float 7.000000e+00{{$}}
define float @strict_7() strictfp {
  %fma = call float @llvm.experimental.constrained.fma(float 2.000000e+00, float 3.000000e+00, float 1.000000e+00, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret float %fma
}

; constrained.rint(2.5,"round.upward","fpexcept.strict") stays
; CHECK-LABEL: @strict_8(
; CHECK: ret float %rint
define float @strict_8() strictfp {
  %rint = call float @llvm.experimental.constrained.rint(float 2.500000e+00, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret float %rint
}

; constrained.nearbyint(2.5,"round.tonearestaway","fpexcept.strict") => 3.0
; CHECK-LABEL: @strict_9(
; CHECK: ret float 3.000000e+00{{$}}
define float @strict_9() strictfp {
  %nearbyint = call float @llvm.experimental.constrained.nearbyint(float 2.500000e+00, metadata !"round.tonearestaway", metadata !"fpexcept.strict") strictfp
  ret float %nearbyint
}

; constrained.floor(2.5,"fpexcept.strict") => 2.0
; CHECK-LABEL: @strict_10(
; CHECK: ret float 2.000000e+00{{$}}
define float @strict_10() strictfp {
  %floor = call float @llvm.experimental.constrained.floor(float 2.500000e+00, metadata !"fpexcept.strict") strictfp
  ret float %floor
}

; constrained.ceil(2.5,"fpexcept.strict") => 3.0
; CHECK-LABEL: @strict_11(
; CHECK: ret float 3.000000e+00{{$}}
define float @strict_11() strictfp {
  %ceil = call float @llvm.experimental.constrained.ceil(float 2.500000e+00, metadata !"fpexcept.strict") strictfp
  ret float %ceil
}

; constrained.trunc(-2.5,"fpexcept.strict") => -2.0
; CHECK-LABEL: @strict_12(
; CHECK: ret float -2.000000e+00{{$}}
define float @strict_12() strictfp {
  %trunc = call float @llvm.experimental.constrained.trunc(float -2.500000e+00, metadata !"fpexcept.strict") strictfp
  ret float %trunc
}

; constrained.round(2.5,"fpexcept.strict") => 3.0
; CHECK-LABEL: @strict_13(
; CHECK: ret float 3.000000e+00{{$}}
define float @strict_13() strictfp {
  %round = call float @llvm.experimental.constrained.round(float 2.500000e+00, metadata !"fpexcept.strict") strictfp
  ret float %round
}

; constrained.roundeven(<2.5,3.5>,"fpexcept.strict") => <2.0,4.0>
; CHECK-LABEL: @strict_14(
; CHECK: ret <2 x float> <float 2.000000e+00, float 4.000000e+00>
define <2 x float> @strict_14() strictfp {
  %roundeven = call <2 x float> @llvm.experimental.constrained.roundeven(<2 x float> <float 2.500000e+00, float 3.500000e+00>, metadata !"fpexcept.strict") strictfp
  ret <2 x float> %roundeven
}

; constrained.fcmp(1.0,nan,"olt","fpexcept.strict") => false
; CHECK-LABEL: @strict_15(
; CHECK: ret i1 false
define i1 @strict_15() strictfp {
  %fcmp = call i1 @llvm.experimental.constrained.fcmp(float 1.000000e+00, float 0x7FF8000000000000, metadata !"olt", metadata !"fpexcept.strict") strictfp
  ret i1 %fcmp
}

; constrained.fcmps(1.0,nan,"olt","fpexcept.strict") stays
; CHECK-LABEL: @strict_16(
; CHECK: ret i1 %fcmps
define i1 @strict_16() strictfp {
  %fcmps = call i1 @llvm.experimental.constrained.fcmps(float 1.000000e+00, float 0x7FF8000000000000, metadata !"olt", metadata !"fpexcept.strict") strictfp
  ret i1 %fcmps
}

; amdgcn.fract(-0.25) => 0.75
; CHECK-LABEL: @graphics_1(
; CHECK: ret float 7.500000e-01{{$}}
define float @graphics_1() {
  %amdgcn_fract = call float @llvm.amdgcn.fract(float -2.500000e-01)
  ret float %amdgcn_fract
}

; amdgcn.fmul.legacy(0.0,inf) => 0.0
; CHECK-LABEL: @graphics_2(
; CHECK: ret float 0.000000e+00{{$}}
define float @graphics_2() {
  %amdgcn_fmul_legacy = call float @llvm.amdgcn.fmul.legacy(float 0.000000e+00, float 0x7FF0000000000000)
  ret float %amdgcn_fmul_legacy
}

; amdgcn.fma.legacy(2.0,3.0,1.0) => 7.0
; CHECK-LABEL: @graphics_3(
; CHECK: ret float 7.000000e+00{{$}}
define float @graphics_3() {
  %amdgcn_fma_legacy = call float @llvm.amdgcn.fma.legacy(float 2.000000e+00, float 3.000000e+00, float 1.000000e+00)
  ret float %amdgcn_fma_legacy
}

; amdgcn.sin(0.25) => 1.0
; CHECK-LABEL: @graphics_4(
; CHECK: ret float 1.000000e+00{{$}}
define float @graphics_4() {
  %amdgcn_sin = call float @llvm.amdgcn.sin(float 2.500000e-01)
  ret float %amdgcn_sin
}

; amdgcn.cos(0.5) => -1.0
; CHECK-LABEL: @graphics_5(
; CHECK: ret float -1.000000e+00{{$}}
define float @graphics_5() {
  %amdgcn_cos = call float @llvm.amdgcn.cos(float 5.000000e-01)
  ret float %amdgcn_cos
}

; amdgcn.sin(1000.0) stays
; CHECK-LABEL: @graphics_6(
; CHECK: ret float %amdgcn_sin
define float @graphics_6() {
  %amdgcn_sin = call float @llvm.amdgcn.sin(float 1.000000e+03)
  ret float %amdgcn_sin
}

; amdgcn.perm(-2147483648:i32,258,218824705) => -65023
; CHECK-LABEL: @graphics_7(
; CHECK: ret i32 -65023{{$}}
define i32 @graphics_7() {
  %amdgcn_perm = call i32 @llvm.amdgcn.perm(i32 -2147483648, i32 258, i32 218824705)
  ret i32 %amdgcn_perm
}

; amdgcn.cubeid(1.0,-3.0,2.0) => 3.0
; CHECK-LABEL: @graphics_8(
; CHECK: ret float 3.000000e+00{{$}}
define float @graphics_8() {
  %amdgcn_cubeid = call float @llvm.amdgcn.cubeid(float 1.000000e+00, float -3.000000e+00, float 2.000000e+00)
  ret float %amdgcn_cubeid
}

; amdgcn.cubema(1.0,2.0,-3.0) => -6.0
; CHECK-LABEL: @graphics_9(
; CHECK: ret float -6.000000e+00{{$}}
define float @graphics_9() {
  %amdgcn_cubema = call float @llvm.amdgcn.cubema(float 1.000000e+00, float 2.000000e+00, float -3.000000e+00)
  ret float %amdgcn_cubema
}

; amdgcn.cubesc(-3.0,1.0,2.0) => 2.0
; CHECK-LABEL: @graphics_10(
; CHECK: ret float 2.000000e+00{{$}}
define float @graphics_10() {
  %amdgcn_cubesc = call float @llvm.amdgcn.cubesc(float -3.000000e+00, float 1.000000e+00, float 2.000000e+00)
  ret float %amdgcn_cubesc
}

; amdgcn.cubetc(1.0,-3.0,2.0) => -2.0
; CHECK-LABEL: @graphics_11(
; CHECK: ret float -2.000000e+00{{$}}
define float @graphics_11() {
  %amdgcn_cubetc = call float @llvm.amdgcn.cubetc(float 1.000000e+00, float -3.000000e+00, float 2.000000e+00)
  ret float %amdgcn_cubetc
}

; amdgcn.wave.reduce.umax(7:i32,0) => 7
; CHECK-LABEL: @graphics_12(
; CHECK: ret i32 7{{$}}
define i32 @graphics_12() {
  %amdgcn_wave_reduce_umax = call i32 @llvm.amdgcn.wave.reduce.umax(i32 7, i32 0)
  ret i32 %amdgcn_wave_reduce_umax
}

declare double @pow(double, double)
declare double @log(double)
declare double @exp(double)
declare double @sqrt(double)
declare double @fmod(double, double)
declare double @remainder(double, double)
declare double @logb(double)
declare i32 @ilogb(double)
declare double @ldexp(double, i32)
declare double @cbrt(double)
declare double @atan2(double, double)
declare double @__exp_finite(double)
declare float @floorf(float)
declare double @floor(double)
