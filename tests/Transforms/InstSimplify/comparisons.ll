; icmp on integers.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; eq(x,undef) => undef
; CHECK-LABEL: @plain_1(
; CHECK: ret i1 undef
define i1 @plain_1(i8 %x) {
  %eq = icmp eq i8 %x, undef
  ret i1 %eq
}

; ult(x,undef) => false
; CHECK-LABEL: @plain_2(
; CHECK: ret i1 false
define i1 @plain_2(i8 %x) {
  %ult = icmp ult i8 %x, undef
  ret i1 %ult
}

; sge(x,x) => true
; CHECK-LABEL: @plain_3(
; CHECK: ret i1 true
define i1 @plain_3(i8 %x) {
  %sge = icmp sge i8 %x, %x
  ret i1 %sge
}

; eq(x,poison) => poison
; CHECK-LABEL: @plain_4(
; CHECK: ret i1 poison
define i1 @plain_4(i8 %x) {
  %eq = icmp eq i8 %x, poison
  ret i1 %eq
}

; ugt(0,x) => false
; CHECK-LABEL: @plain_5(
; CHECK: ret i1 false
define i1 @plain_5(i8 %x) {
  %ugt = icmp ugt i8 0, %x
  ret i1 %ugt
}

; eq(c,true) => c
; CHECK-LABEL: @plain_6(
; CHECK: ret i1 %c{{$}}
define i1 @plain_6(i1 %c) {
  %eq = icmp eq i1 %c, true
  ret i1 %eq
}

; ne(not(c),true) => c
; CHECK-LABEL: @plain_7(
; CHECK: ret i1 %c{{$}}
define i1 @plain_7(i1 %c) {
  %not = xor i1 %c, true
  %ne = icmp ne i1 %not, true
  ret i1 %ne
}

; ule(c,true) => true
; CHECK-LABEL: @plain_8(
; CHECK: ret i1 true
define i1 @plain_8(i1 %c) {
  %ule = icmp ule i1 %c, true
  ret i1 %ule
}

; ule(ult(x,5),ult(x,9)) => true
; CHECK-LABEL: @plain_9(
; CHECK: ret i1 true
define i1 @plain_9(i8 %x) {
  %ult = icmp ult i8 %x, 5
  %ult2 = icmp ult i8 %x, 9
  %ule = icmp ule i1 %ult, %ult2
  ret i1 %ule
}

; uge(ult(x,5),ult(x,9)) stays
; CHECK-LABEL: @plain_10(
; CHECK: ret i1 %uge
define i1 @plain_10(i8 %x) {
  %ult = icmp ult i8 %x, 5
  %ult2 = icmp ult i8 %x, 9
  %uge = icmp uge i1 %ult, %ult2
  ret i1 %uge
}

; ult(or(x,4),1) => false
; CHECK-LABEL: @plain_11(
; CHECK: ret i1 false
define i1 @plain_11(i8 %x) {
  %or = or i8 %x, 4
  %ult = icmp ult i8 %or, 1
  ret i1 %ult
}

; slt(or(x,-128),0) => true
; CHECK-LABEL: @plain_12(
; CHECK: ret i1 true
define i1 @plain_12(i8 %x) {
  %or = or i8 %x, -128
  %slt = icmp slt i8 %or, 0
  ret i1 %slt
}

; sgt(or(lshr(x,1),1),0) => true
; CHECK-LABEL: @plain_13(
; CHECK: ret i1 true
define i1 @plain_13(i8 %x) {
  %lshr = lshr i8 %x, 1
  %or = or i8 %lshr, 1
  %sgt = icmp sgt i8 %or, 0
  ret i1 %sgt
}

; sgt(lshr(x,1),0) stays
; CHECK-LABEL: @plain_14(
; CHECK: ret i1 %sgt
define i1 @plain_14(i8 %x) {
  %lshr = lshr i8 %x, 1
  %sgt = icmp sgt i8 %lshr, 0
  ret i1 %sgt
}

; sge(and(zext.i16(x),s),0) => true
; CHECK-LABEL: @plain_15(
; CHECK: ret i1 true
define i1 @plain_15(i8 %x, i16 %s) {
  %zext = zext i8 %x to i16
  %and = and i16 %zext, %s
  %sge = icmp sge i16 %and, 0
  ret i1 %sge
}

; ult(ctpop[range(i8 0, 4)](x),ctpop[range(i8 4, 9)](y)) => true
; CHECK-LABEL: @plain_16(
; CHECK: ret i1 true
define i1 @plain_16(i8 %x, i8 %y) {
  %ctpop = call range(i8 0, 4) i8 @llvm.ctpop(i8 %x)
  %ctpop2 = call range(i8 4, 9) i8 @llvm.ctpop(i8 %y)
  %ult = icmp ult i8 %ctpop, %ctpop2
  ret i1 %ult
}

; slt(bitcast.i32(fabs(f)),-1) => false
; CHECK-LABEL: @plain_17(
; CHECK: ret i1 false
define i1 @plain_17(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %bitcast = bitcast float %fabs to i32
  %slt = icmp slt i32 %bitcast, -1
  ret i1 %slt
}

; eq(mul.nuw(x,3),7) => false
; CHECK-LABEL: @plain_18(
; CHECK: ret i1 false
define i1 @plain_18(i8 %x) {
  %mul = mul nuw i8 %x, 3
  %eq = icmp eq i8 %mul, 7
  ret i1 %eq
}

; eq(mul(x,3),7) stays
; CHECK-LABEL: @plain_19(
; CHECK: ret i1 %eq
define i1 @plain_19(i8 %x) {
  %mul = mul i8 %x, 3
  %eq = icmp eq i8 %mul, 7
  ret i1 %eq
}

; eq(ptrtoint.i64(gep.inbounds(p,1)),ptrtoint.i64(p)) => false
; CHECK-LABEL: @casts_1(
; CHECK: ret i1 false
define i1 @casts_1(ptr %p) {
  %gep = getelementptr inbounds i8, ptr %p, i64 1
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr %p to i64
  %eq = icmp eq i64 %ptrtoint, %ptrtoint2
  ret i1 %eq
}

; ne(ptrtoint.i64(alloca.i8()),0) => true
; CHECK-LABEL: @casts_2(
; CHECK: ret i1 true
define i1 @casts_2() {
  %slot = alloca i8
  %ptrtoint = ptrtoint ptr %slot to i64
  %ne = icmp ne i64 %ptrtoint, 0
  ret i1 %ne
}

; ult(zext.i16(and(x,3)),zext.i16(or(x,4))) stays
; CHECK-LABEL: @casts_3(
; CHECK: ret i1 %ult
define i1 @casts_3(i8 %x) {
  %and = and i8 %x, 3
  %zext = zext i8 %and to i16
  %or = or i8 %x, 4
  %zext2 = zext i8 %or to i16
  %ult = icmp ult i16 %zext, %zext2
  ret i1 %ult
}

; ule(zext.i16(and(x,y)),zext.i16(x)) => true
; CHECK-LABEL: @casts_4(
; CHECK: ret i1 true
define i1 @casts_4(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %zext = zext i8 %and to i16
  %zext2 = zext i8 %x to i16
  %ule = icmp ule i16 %zext, %zext2
  ret i1 %ule
}

; ule(zext.i16(x),sext.i16(x)) => true
; CHECK-LABEL: @casts_5(
; CHECK: ret i1 true
define i1 @casts_5(i8 %x) {
  %zext = zext i8 %x to i16
  %sext = sext i8 %x to i16
  %ule = icmp ule i16 %zext, %sext
  ret i1 %ule
}

; sle(sext.i16(x),zext.i16(x)) => true
; CHECK-LABEL: @casts_6(
; CHECK: ret i1 true
define i1 @casts_6(i8 %x) {
  %sext = sext i8 %x to i16
  %zext = zext i8 %x to i16
  %sle = icmp sle i16 %sext, %zext
  ret i1 %sle
}

; slt(sext.i16(x),zext.i16(x)) stays
; CHECK-LABEL: @casts_7(
; CHECK: ret i1 %slt
define i1 @casts_7(i8 %x) {
  %sext = sext i8 %x to i16
  %zext = zext i8 %x to i16
  %slt = icmp slt i16 %sext, %zext
  ret i1 %slt
}

; ult(zext.i16(x),256) => true
; CHECK-LABEL: @casts_8(
; CHECK: ret i1 true
define i1 @casts_8(i8 %x) {
  %zext = zext i8 %x to i16
  %ult = icmp ult i16 %zext, 256
  ret i1 %ult
}

; eq(sext.i16(x),200) => false
; CHECK-LABEL: @casts_9(
; CHECK: ret i1 false
define i1 @casts_9(i8 %x) {
  %sext = sext i8 %x to i16
  %eq = icmp eq i16 %sext, 200
  ret i1 %eq
}

; ult(sext.i16(lshr(x,1)),300) => true
; CHECK-LABEL: @casts_10(
; CHECK: ret i1 true
define i1 @casts_10(i8 %x) {
  %lshr = lshr i8 %x, 1
  %sext = sext i8 %lshr to i16
  %ult = icmp ult i16 %sext, 300
  ret i1 %ult
}

; ult(sext.i16(x),300) stays
; CHECK-LABEL: @casts_11(
; CHECK: ret i1 %ult
define i1 @casts_11(i8 %x) {
  %sext = sext i8 %x to i16
  %ult = icmp ult i16 %sext, 300
  ret i1 %ult
}

; ne(zext.i8(c),0) => c
; CHECK-LABEL: @casts_12(
; CHECK: ret i1 %c{{$}}
define i1 @casts_12(i1 %c) {
  %zext = zext i1 %c to i8
  %ne = icmp ne i8 %zext, 0
  ret i1 %ne
}

; uge(uadd.sat(x,y),add(x,y)) => true
; CHECK-LABEL: @operand_1(
; CHECK: ret i1 true
define i1 @operand_1(i8 %x, i8 %y) {
  %uadd_sat = call i8 @llvm.uadd.sat(i8 %x, i8 %y)
  %add = add i8 %x, %y
  %uge = icmp uge i8 %uadd_sat, %add
  ret i1 %uge
}

; ugt(usub.sat(x,y),sub(x,y)) => false
; CHECK-LABEL: @operand_2(
; CHECK: ret i1 false
define i1 @operand_2(i8 %x, i8 %y) {
  %usub_sat = call i8 @llvm.usub.sat(i8 %x, i8 %y)
  %sub = sub i8 %x, %y
  %ugt = icmp ugt i8 %usub_sat, %sub
  ret i1 %ugt
}

; sge(or(x,lshr(y,1)),x) => true
; CHECK-LABEL: @operand_3(
; CHECK: ret i1 true
define i1 @operand_3(i8 %y, i8 %x) {
  %lshr = lshr i8 %y, 1
  %or = or i8 %x, %lshr
  %sge = icmp sge i8 %or, %x
  ret i1 %sge
}

; slt(or(lshr(x,1),-128),lshr(x,1)) => true
; CHECK-LABEL: @operand_4(
; CHECK: ret i1 true
define i1 @operand_4(i8 %x) {
  %lshr = lshr i8 %x, 1
  %or = or i8 %lshr, -128
  %slt = icmp slt i8 %or, %lshr
  ret i1 %slt
}

; sge(or(x,y),x) stays
; CHECK-LABEL: @operand_5(
; CHECK: ret i1 %sge
define i1 @operand_5(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %sge = icmp sge i8 %or, %x
  ret i1 %sge
}

; ult(urem(x,y),y) => true
; CHECK-LABEL: @operand_6(
; CHECK: ret i1 true
define i1 @operand_6(i8 %x, i8 %y) {
  %urem = urem i8 %x, %y
  %ult = icmp ult i8 %urem, %y
  ret i1 %ult
}

; slt(urem(x,y),y) stays
; CHECK-LABEL: @operand_7(
; CHECK: ret i1 %slt
define i1 @operand_7(i8 %x, i8 %y) {
  %urem = urem i8 %x, %y
  %slt = icmp slt i8 %urem, %y
  ret i1 %slt
}

; ult(lshr(or(x,1),1),or(x,1)) => true
; CHECK-LABEL: @operand_8(
; CHECK: ret i1 true
define i1 @operand_8(i8 %x) {
  %or = or i8 %x, 1
  %lshr = lshr i8 %or, 1
  %ult = icmp ult i8 %lshr, %or
  ret i1 %ult
}

; ult(lshr(x,1),x) stays
; CHECK-LABEL: @operand_9(
; CHECK: ret i1 %ult
define i1 @operand_9(i8 %x) {
  %lshr = lshr i8 %x, 1
  %ult = icmp ult i8 %lshr, %x
  ret i1 %ult
}

; ule(udiv(mul(x,3),5),x) => true
; CHECK-LABEL: @operand_10(
; CHECK: ret i1 true
define i1 @operand_10(i8 %x) {
  %mul = mul i8 %x, 3
  %udiv = udiv i8 %mul, 5
  %ule = icmp ule i8 %udiv, %x
  ret i1 %ule
}

; ule(lshr(shl(x,1),2),x) => true
; CHECK-LABEL: @operand_11(
; CHECK: ret i1 true
define i1 @operand_11(i8 %x) {
  %shl = shl i8 %x, 1
  %lshr = lshr i8 %shl, 2
  %ule = icmp ule i8 %lshr, %x
  ret i1 %ule
}

; ule(udiv(mul(x,5),3),x) stays
; CHECK-LABEL: @operand_12(
; CHECK: ret i1 %ule
define i1 @operand_12(i8 %x) {
  %mul = mul i8 %x, 5
  %udiv = udiv i8 %mul, 3
  %ule = icmp ule i8 %udiv, %x
  ret i1 %ule
}

; eq(sub(5,x),x) => false
; CHECK-LABEL: @operand_13(
; CHECK: ret i1 false
define i1 @operand_13(i8 %x) {
  %sub = sub i8 5, %x
  %eq = icmp eq i8 %sub, %x
  ret i1 %eq
}

; eq(sub(6,x),x) stays
; CHECK-LABEL: @operand_14(
; CHECK: ret i1 %eq
define i1 @operand_14(i8 %x) {
  %sub = sub i8 6, %x
  %eq = icmp eq i8 %sub, %x
  ret i1 %eq
}

; sle(neg(zext.i16(x)),0) => true
; CHECK-LABEL: @operand_15(
; CHECK: ret i1 true
define i1 @operand_15(i8 %x) {
  %zext = zext i8 %x to i16
  %neg = sub i16 0, %zext
  %sle = icmp sle i16 %neg, 0
  ret i1 %sle
}

; eq(shl(4,x),12) => false
; CHECK-LABEL: @operand_16(
; CHECK: ret i1 false
define i1 @operand_16(i8 %x) {
  %shl = shl i8 4, %x
  %eq = icmp eq i8 %shl, 12
  ret i1 %eq
}

; eq(shl(4,x),0) stays
; CHECK-LABEL: @operand_17(
; CHECK: ret i1 %eq
define i1 @operand_17(i8 %x) {
  %shl = shl i8 4, %x
  %eq = icmp eq i8 %shl, 0
  ret i1 %eq
}

; sgt(add.nsw(x,1),x) => true
; CHECK-LABEL: @operand_18(
; CHECK: ret i1 true
define i1 @operand_18(i8 %x) {
  %add = add nsw i8 %x, 1
  %sgt = icmp sgt i8 %add, %x
  ret i1 %sgt
}

; sgt(add(x,1),x) stays
; CHECK-LABEL: @operand_19(
; CHECK: ret i1 %sgt
define i1 @operand_19(i8 %x) {
  %add = add i8 %x, 1
  %sgt = icmp sgt i8 %add, %x
  ret i1 %sgt
}

; sge(smax(x,y),x) => true
; CHECK-LABEL: @operand_20(
; CHECK: ret i1 true
define i1 @operand_20(i8 %x, i8 %y) {
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %sge = icmp sge i8 %smax, %x
  ret i1 %sge
}

; sge(smax(x,y),smin(x,z)) => true
; CHECK-LABEL: @operand_21(
; CHECK: ret i1 true
define i1 @operand_21(i8 %x, i8 %y, i8 %z) {
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %smin = call i8 @llvm.smin(i8 %x, i8 %z)
  %sge = icmp sge i8 %smax, %smin
  ret i1 %sge
}

; uge(smax(x,y),x) stays
; CHECK-LABEL: @operand_22(
; CHECK: ret i1 %uge
define i1 @operand_22(i8 %x, i8 %y) {
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %uge = icmp uge i8 %smax, %x
  ret i1 %uge
}

; eq(select(sge(x,y),x,y),x) => sge(x,y)
; CHECK-LABEL: @operand_23(
; CHECK: ret i1 %sge{{$}}
define i1 @operand_23(i8 %x, i8 %y) {
  %sge = icmp sge i8 %x, %y
  %select = select i1 %sge, i8 %x, i8 %y
  %eq = icmp eq i8 %select, %x
  ret i1 %eq
}

; eq(umax(or(x,y),y),or(x,y)) => true
; CHECK-LABEL: @operand_24(
; CHECK: ret i1 true
define i1 @operand_24(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %umax = call i8 @llvm.umax(i8 %or, i8 %y)
  %eq = icmp eq i8 %umax, %or
  ret i1 %eq
}

; uge(or(x,y),and(x,z)) => true
; CHECK-LABEL: @operand_25(
; CHECK: ret i1 true
define i1 @operand_25(i8 %x, i8 %y, i8 %z) {
  %or = or i8 %x, %y
  %and = and i8 %x, %z
  %uge = icmp uge i8 %or, %and
  ret i1 %uge
}

; ule(udiv(x,y),add.nuw(x,z)) => true
; CHECK-LABEL: @operand_26(
; CHECK: ret i1 true
define i1 @operand_26(i8 %x, i8 %y, i8 %z) {
  %udiv = udiv i8 %x, %y
  %add = add nuw i8 %x, %z
  %ule = icmp ule i8 %udiv, %add
  ret i1 %ule
}

; uge(mul.nuw(x,or(y,1)),x) => true
; CHECK-LABEL: @operand_27(
; CHECK: ret i1 true
define i1 @operand_27(i8 %y, i8 %x) {
  %or = or i8 %y, 1
  %mul = mul nuw i8 %x, %or
  %uge = icmp uge i8 %mul, %x
  ret i1 %uge
}

; uge(mul.nuw(x,y),x) stays
; CHECK-LABEL: @operand_28(
; CHECK: ret i1 %uge
define i1 @operand_28(i8 %x, i8 %y) {
  %mul = mul nuw i8 %x, %y
  %uge = icmp uge i8 %mul, %x
  ret i1 %uge
}

; ult(shl.nuw(or(x,1),1),shl.nuw(or(x,1),2)) => true
; CHECK-LABEL: @shared_1(
; CHECK: ret i1 true
define i1 @shared_1(i8 %x) {
  %or = or i8 %x, 1
  %shl = shl nuw i8 %or, 1
  %shl2 = shl nuw i8 %or, 2
  %ult = icmp ult i8 %shl, %shl2
  ret i1 %ult
}

; ule(and(x,3),and(x,7)) => true
; CHECK-LABEL: @shared_2(
; CHECK: ret i1 true
define i1 @shared_2(i8 %x) {
  %and = and i8 %x, 3
  %and2 = and i8 %x, 7
  %ule = icmp ule i8 %and, %and2
  ret i1 %ule
}

; sge(or(x,7),or(x,3)) => true
; CHECK-LABEL: @shared_3(
; CHECK: ret i1 true
define i1 @shared_3(i8 %x) {
  %or = or i8 %x, 7
  %or2 = or i8 %x, 3
  %sge = icmp sge i8 %or, %or2
  ret i1 %sge
}

; sle(and(x,3),and(x,-125)) stays
; CHECK-LABEL: @shared_4(
; CHECK: ret i1 %sle
define i1 @shared_4(i8 %x) {
  %and = and i8 %x, 3
  %and2 = and i8 %x, -125
  %sle = icmp sle i8 %and, %and2
  ret i1 %sle
}

; ule(lshr.exact(and(x,y),z),lshr.exact(x,z)) => true
; CHECK-LABEL: @shared_5(
; CHECK: ret i1 true
define i1 @shared_5(i8 %x, i8 %y, i8 %z) {
  %and = and i8 %x, %y
  %lshr = lshr exact i8 %and, %z
  %lshr2 = lshr exact i8 %x, %z
  %ule = icmp ule i8 %lshr, %lshr2
  ret i1 %ule
}

; eq(sdiv.exact(add(x,1),z),sdiv.exact(x,z)) => false
; CHECK-LABEL: @shared_6(
; CHECK: ret i1 false
define i1 @shared_6(i8 %x, i8 %z) {
  %add = add i8 %x, 1
  %sdiv = sdiv exact i8 %add, %z
  %sdiv2 = sdiv exact i8 %x, %z
  %eq = icmp eq i8 %sdiv, %sdiv2
  ret i1 %eq
}

; slt(ashr.exact(x,z),ashr.exact(add.nsw(x,4),z)) => true
; CHECK-LABEL: @shared_7(
; CHECK: ret i1 true
define i1 @shared_7(i8 %x, i8 %z) {
  %ashr = ashr exact i8 %x, %z
  %add = add nsw i8 %x, 4
  %ashr2 = ashr exact i8 %add, %z
  %slt = icmp slt i8 %ashr, %ashr2
  ret i1 %slt
}

; ule(shl.nuw(and(x,y),z),shl.nuw(x,z)) => true
; CHECK-LABEL: @shared_8(
; CHECK: ret i1 true
define i1 @shared_8(i8 %x, i8 %y, i8 %z) {
  %and = and i8 %x, %y
  %shl = shl nuw i8 %and, %z
  %shl2 = shl nuw i8 %x, %z
  %ule = icmp ule i8 %shl, %shl2
  ret i1 %ule
}

; ule(shl(and(x,y),z),shl(x,z)) stays
; CHECK-LABEL: @shared_9(
; CHECK: ret i1 %ule
define i1 @shared_9(i8 %x, i8 %y, i8 %z) {
  %and = and i8 %x, %y
  %shl = shl i8 %and, %z
  %shl2 = shl i8 %x, %z
  %ule = icmp ule i8 %shl, %shl2
  ret i1 %ule
}

; slt(add(x,1),add.nsw(x,3)) => true
; CHECK-LABEL: @shared_10(
; CHECK: ret i1 true
define i1 @shared_10(i8 %x) {
  %add = add i8 %x, 1
  %add2 = add nsw i8 %x, 3
  %slt = icmp slt i8 %add, %add2
  ret i1 %slt
}

; slt(add.nsw(x,1),add(x,3)) stays
; CHECK-LABEL: @shared_11(
; CHECK: ret i1 %slt
define i1 @shared_11(i8 %x) {
  %add = add nsw i8 %x, 1
  %add2 = add i8 %x, 3
  %slt = icmp slt i8 %add, %add2
  ret i1 %slt
}

; ult(select(c,3,5),9) => true
; CHECK-LABEL: @arms_1(
; CHECK: ret i1 true
define i1 @arms_1(i1 %c) {
  %select = select i1 %c, i8 3, i8 5
  %ult = icmp ult i8 %select, 9
  ret i1 %ult
}

; ult(select(c,3,15),9) => c
; CHECK-LABEL: @arms_2(
; CHECK: ret i1 %c{{$}}
define i1 @arms_2(i1 %c) {
  %select = select i1 %c, i8 3, i8 15
  %ult = icmp ult i8 %select, 9
  ret i1 %ult
}

; ult(9,select(c,15,3)) => c
; CHECK-LABEL: @arms_3(
; CHECK: ret i1 %c{{$}}
define i1 @arms_3(i1 %c) {
  %select = select i1 %c, i8 15, i8 3
  %ult = icmp ult i8 9, %select
  ret i1 %ult
}

; ult(select(not(c),15,3),9) => c
; CHECK-LABEL: @arms_4(
; CHECK: ret i1 %c{{$}}
define i1 @arms_4(i1 %c) {
  %not = xor i1 %c, true
  %select = select i1 %not, i8 15, i8 3
  %ult = icmp ult i8 %select, 9
  ret i1 %ult
}

; ult(select(ult(x,y),x,y),y) => ult(x,y)
; CHECK-LABEL: @arms_5(
; CHECK: ret i1 %ult{{$}}
define i1 @arms_5(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  %select = select i1 %ult, i8 %x, i8 %y
  %ult2 = icmp ult i8 %select, %y
  ret i1 %ult2
}

; ult(select(c,x,15),9) stays
; CHECK-LABEL: @arms_6(
; CHECK: ret i1 %ult
define i1 @arms_6(i1 %c, i8 %x) {
  %select = select i1 %c, i8 %x, i8 15
  %ult = icmp ult i8 %select, 9
  ret i1 %ult
}

; if ult(x,y); ule(x,y) => true
; CHECK-LABEL: @context_1(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_1(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %ule = icmp ule i8 %x, %y
  ret i1 %ule
else:
  ret i1 poison
}

; if ult(x,y); ugt(y,x) => true
; CHECK-LABEL: @context_2(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_2(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %ugt = icmp ugt i8 %y, %x
  ret i1 %ugt
else:
  ret i1 poison
}

; if ult(x,y); slt(x,y) stays
; CHECK-LABEL: @context_3(
; CHECK: ret i1 %slt
define i1 @context_3(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %slt = icmp slt i8 %x, %y
  ret i1 %slt
else:
  ret i1 poison
}

; if ult.samesign(x,y); slt(x,y) => true
; CHECK-LABEL: @context_4(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_4(i8 %x, i8 %y) {
  %ult = icmp samesign ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %slt = icmp slt i8 %x, %y
  ret i1 %slt
else:
  ret i1 poison
}

; if ult(x,y); select(slt.samesign(x,y),z,w) => z
; CHECK-LABEL: @context_5(
; CHECK: then:
; CHECK: ret i8 %z{{$}}
; CHECK: else:
define i8 @context_5(i8 %x, i8 %y, i8 %z, i8 %w) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %slt = icmp samesign slt i8 %x, %y
  %select = select i1 %slt, i8 %z, i8 %w
  ret i8 %select
else:
  ret i8 poison
}

; if and(ult(x,5),c); ugt(x,9) => false
; CHECK-LABEL: @context_6(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @context_6(i8 %x, i1 %c) {
  %ult = icmp ult i8 %x, 5
  %and = and i1 %ult, %c
  br i1 %and, label %then, label %else
then:
  %ugt = icmp ugt i8 %x, 9
  ret i1 %ugt
else:
  ret i1 poison
}

; if or(ult(x,5),c); ugt(x,9) stays
; CHECK-LABEL: @context_7(
; CHECK: ret i1 %ugt
define i1 @context_7(i8 %x, i1 %c) {
  %ult = icmp ult i8 %x, 5
  %or = or i1 %ult, %c
  br i1 %or, label %then, label %else
then:
  %ugt = icmp ugt i8 %x, 9
  ret i1 %ugt
else:
  ret i1 poison
}

; if not(select(ult(x,5),true,c)); ugt(x,2) => true
; CHECK-LABEL: @context_8(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_8(i8 %x, i1 %c) {
  %ult = icmp ult i8 %x, 5
  %select = select i1 %ult, i1 true, i1 %c
  %not = xor i1 %select, true
  br i1 %not, label %then, label %else
then:
  %ugt = icmp ugt i8 %x, 2
  ret i1 %ugt
else:
  ret i1 poison
}

; if slt(x,y); slt(sub.nsw(x,y),0) => true
; CHECK-LABEL: @context_9(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_9(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %sub = sub nsw i8 %x, %y
  %slt2 = icmp slt i8 %sub, 0
  ret i1 %slt2
else:
  ret i1 poison
}

; if slt(x,y); eq(sub(y,x),0) => false
; CHECK-LABEL: @context_10(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @context_10(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %sub = sub i8 %y, %x
  %eq = icmp eq i8 %sub, 0
  ret i1 %eq
else:
  ret i1 poison
}

; if slt(x,y); slt(sub(x,y),0) stays
; CHECK-LABEL: @context_11(
; CHECK: ret i1 %slt2
define i1 @context_11(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %sub = sub i8 %x, %y
  %slt2 = icmp slt i8 %sub, 0
  ret i1 %slt2
else:
  ret i1 poison
}

; if ult(add(x,y),x); uge(add(x,y),y) => false
; CHECK-LABEL: @context_12(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @context_12(i8 %x, i8 %y) {
  %add = add i8 %x, %y
  %ult = icmp ult i8 %add, %x
  br i1 %ult, label %then, label %else
then:
  %uge = icmp uge i8 %add, %y
  ret i1 %uge
else:
  ret i1 poison
}

; if ult(x,y); ult(lshr(x,z),or(y,w)) => true
; CHECK-LABEL: @context_13(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_13(i8 %x, i8 %y, i8 %z, i8 %w) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %lshr = lshr i8 %x, %z
  %or = or i8 %y, %w
  %ult2 = icmp ult i8 %lshr, %or
  ret i1 %ult2
else:
  ret i1 poison
}

; if slt(x,y); slt(smin(x,z),smax(y,w)) => true
; CHECK-LABEL: @context_14(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_14(i8 %x, i8 %y, i8 %z, i8 %w) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %smin = call i8 @llvm.smin(i8 %x, i8 %z)
  %smax = call i8 @llvm.smax(i8 %y, i8 %w)
  %slt2 = icmp slt i8 %smin, %smax
  ret i1 %slt2
else:
  ret i1 poison
}

; if slt(add.nsw(x,2),y); slt(add.nsw(x,1),y) => true
; CHECK-LABEL: @context_15(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_15(i8 %x, i8 %y) {
  %add = add nsw i8 %x, 2
  %slt = icmp slt i8 %add, %y
  br i1 %slt, label %then, label %else
then:
  %add2 = add nsw i8 %x, 1
  %slt2 = icmp slt i8 %add2, %y
  ret i1 %slt2
else:
  ret i1 poison
}

; if slt(add.nsw(x,1),y); slt(add.nsw(x,2),y) stays
; CHECK-LABEL: @context_16(
; CHECK: ret i1 %slt2
define i1 @context_16(i8 %x, i8 %y) {
  %add = add nsw i8 %x, 1
  %slt = icmp slt i8 %add, %y
  br i1 %slt, label %then, label %else
then:
  %add2 = add nsw i8 %x, 2
  %slt2 = icmp slt i8 %add2, %y
  ret i1 %slt2
else:
  ret i1 poison
}

; if ugt(x,umax(y,9)); ugt(x,5) => true
; CHECK-LABEL: @context_17(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @context_17(i8 %y, i8 %x) {
  %umax = call i8 @llvm.umax(i8 %y, i8 9)
  %ugt = icmp ugt i8 %x, %umax
  br i1 %ugt, label %then, label %else
then:
  %ugt2 = icmp ugt i8 %x, 5
  ret i1 %ugt2
else:
  ret i1 poison
}

; if trunc.nuw.i1(x); eq(x,0) => false
; CHECK-LABEL: @context_18(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @context_18(i8 %x) {
  %trunc = trunc nuw i8 %x to i1
  br i1 %trunc, label %then, label %else
then:
  %eq = icmp eq i8 %x, 0
  ret i1 %eq
else:
  ret i1 poison
}

; if ult(x,5); select(or(ult(x,9),c),y,z) => y
; CHECK-LABEL: @context_19(
; CHECK: then:
; CHECK: ret i8 %y{{$}}
; CHECK: else:
define i8 @context_19(i8 %x, i1 %c, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, 5
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, 9
  %or = or i1 %ult2, %c
  %select = select i1 %or, i8 %y, i8 %z
  ret i8 %select
else:
  ret i8 poison
}

; if ult(x,5); select(and(ugt(x,9),c),y,z) => z
; CHECK-LABEL: @context_20(
; CHECK: then:
; CHECK: ret i8 %z{{$}}
; CHECK: else:
define i8 @context_20(i8 %x, i1 %c, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, 5
  br i1 %ult, label %then, label %else
then:
  %ugt = icmp ugt i8 %x, 9
  %and = and i1 %ugt, %c
  %select = select i1 %and, i8 %y, i8 %z
  ret i8 %select
else:
  ret i8 poison
}

; if ult(x,5); select(not(ult(x,9)),y,z) => z
; CHECK-LABEL: @context_21(
; CHECK: then:
; CHECK: ret i8 %z{{$}}
; CHECK: else:
define i8 @context_21(i8 %x, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, 5
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, 9
  %not = xor i1 %ult2, true
  %select = select i1 %not, i8 %y, i8 %z
  ret i8 %select
else:
  ret i8 poison
}

; if ult(x,5); select(and(ult(x,9),c),y,z) => select(c,y,z)
; CHECK-LABEL: @context_22(
; CHECK: select i1 %c, i8 %y, i8 %z
; CHECK: ret i8 %select
define i8 @context_22(i8 %x, i1 %c, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, 5
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, 9
  %and = and i1 %ult2, %c
  %select = select i1 %and, i8 %y, i8 %z
  ret i8 %select
else:
  ret i8 poison
}

; assume(ugt(x,y)); eq(x,y) => false
; CHECK-LABEL: @context_23(
; CHECK: ret i1 false
define i1 @context_23(i8 %x, i8 %y) {
  %ugt = icmp ugt i8 %x, %y
  call void @llvm.assume(i1 %ugt)
  %eq = icmp eq i8 %x, %y
  ret i1 %eq
}

; assume(ult(x,5)); ult(x,7) => true
; CHECK-LABEL: @context_24(
; CHECK: ret i1 true
define i1 @context_24(i8 %x) {
  %ult = icmp ult i8 %x, 5
  call void @llvm.assume(i1 %ult)
  %ult2 = icmp ult i8 %x, 7
  ret i1 %ult2
}
