; Whether a value can be zero, is a power of two, or differs from another.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; eq(select(ne(x,0),x,1),0) => false
; CHECK-LABEL: @non_zero_1(
; CHECK: ret i1 false
define i1 @non_zero_1(i8 %x) {
  %ne = icmp ne i8 %x, 0
  %select = select i1 %ne, i8 %x, i8 1
  %eq = icmp eq i8 %select, 0
  ret i1 %eq
}

; eq(select(ugt(x,y),x,1),0) => false
; CHECK-LABEL: @non_zero_2(
; CHECK: ret i1 false
define i1 @non_zero_2(i8 %x, i8 %y) {
  %ugt = icmp ugt i8 %x, %y
  %select = select i1 %ugt, i8 %x, i8 1
  %eq = icmp eq i8 %select, 0
  ret i1 %eq
}

; eq(select(sgt(x,-2),x,1),0) stays
; CHECK-LABEL: @non_zero_3(
; CHECK: ret i1 %eq
define i1 @non_zero_3(i8 %x) {
  %sgt = icmp sgt i8 %x, -2
  %select = select i1 %sgt, i8 %x, i8 1
  %eq = icmp eq i8 %select, 0
  ret i1 %eq
}

; eq(freeze(umax(X,1)),0) => false
; CHECK-LABEL: @non_zero_4(
; CHECK: ret i1 false
define i1 @non_zero_4(i8 noundef %X) {
  %umax = call i8 @llvm.umax(i8 %X, i8 1)
  %freeze = freeze i8 %umax
  %eq = icmp eq i8 %freeze, 0
  ret i1 %eq
}

; eq(extract(umax(u,<1,0>),0),0) => false
; CHECK-LABEL: @non_zero_5(
; CHECK: ret i1 false
define i1 @non_zero_5(<2 x i8> %u) {
  %umax = call <2 x i8> @llvm.umax(<2 x i8> %u, <2 x i8> <i8 1, i8 0>)
  %extract = extractelement <2 x i8> %umax, i32 0
  %eq = icmp eq i8 %extract, 0
  ret i1 %eq
}

; eq(field(uadd.with.overflow(lshr(x,1),1),0),0) => false
; CHECK-LABEL: @non_zero_6(
; CHECK: ret i1 false
define i1 @non_zero_6(i8 %x) {
  %lshr = lshr i8 %x, 1
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %lshr, i8 1)
  %field = extractvalue { i8, i1 } %uadd, 0
  %eq = icmp eq i8 %field, 0
  ret i1 %eq
}

; eq(sext.i16(umax(x,1)),0) => false
; CHECK-LABEL: @non_zero_7(
; CHECK: ret i1 false
define i1 @non_zero_7(i8 %x) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %sext = sext i8 %umax to i16
  %eq = icmp eq i16 %sext, 0
  ret i1 %eq
}

; eq(trunc.nuw.i8(umax(s,1)),0) => false
; CHECK-LABEL: @non_zero_8(
; CHECK: ret i1 false
define i1 @non_zero_8(i16 %s) {
  %umax = call i16 @llvm.umax(i16 %s, i16 1)
  %trunc = trunc nuw i16 %umax to i8
  %eq = icmp eq i8 %trunc, 0
  ret i1 %eq
}

; eq(trunc.i8(umax(s,1)),0) stays
; CHECK-LABEL: @non_zero_9(
; CHECK: ret i1 %eq
define i1 @non_zero_9(i16 %s) {
  %umax = call i16 @llvm.umax(i16 %s, i16 1)
  %trunc = trunc i16 %umax to i8
  %eq = icmp eq i8 %trunc, 0
  ret i1 %eq
}

; eq(bitcast.i16(umax(u,1)),0) => false
; CHECK-LABEL: @non_zero_10(
; CHECK: ret i1 false
define i1 @non_zero_10(<2 x i8> %u) {
  %umax = call <2 x i8> @llvm.umax(<2 x i8> %u, <2 x i8> splat (i8 1))
  %bitcast = bitcast <2 x i8> %umax to i16
  %eq = icmp eq i16 %bitcast, 0
  ret i1 %eq
}

; eq(bitcast.v2i8(umax(s,1)),0) stays
; CHECK-LABEL: @non_zero_11(
; CHECK: ret <2 x i1> %eq
define <2 x i1> @non_zero_11(i16 %s) {
  %umax = call i16 @llvm.umax(i16 %s, i16 1)
  %bitcast = bitcast i16 %umax to <2 x i8>
  %eq = icmp eq <2 x i8> %bitcast, zeroinitializer
  ret <2 x i1> %eq
}

; eq(add(x,zext.i8(eq(x,0))),0) => false
; CHECK-LABEL: @non_zero_12(
; CHECK: ret i1 false
define i1 @non_zero_12(i8 %x) {
  %eq = icmp eq i8 %x, 0
  %zext = zext i1 %eq to i8
  %add = add i8 %x, %zext
  %eq2 = icmp eq i8 %add, 0
  ret i1 %eq2
}

; eq(add.nuw(x,umax(y,1)),0) => false
; CHECK-LABEL: @non_zero_13(
; CHECK: ret i1 false
define i1 @non_zero_13(i8 %y, i8 %x) {
  %umax = call i8 @llvm.umax(i8 %y, i8 1)
  %add = add nuw i8 %x, %umax
  %eq = icmp eq i8 %add, 0
  ret i1 %eq
}

; eq(add(or(x,-127),or(y,-128)),0) => false
; CHECK-LABEL: @non_zero_14(
; CHECK: ret i1 false
define i1 @non_zero_14(i8 %x, i8 %y) {
  %or = or i8 %x, -127
  %or2 = or i8 %y, -128
  %add = add i8 %or, %or2
  %eq = icmp eq i8 %add, 0
  ret i1 %eq
}

; eq(add(or(x,-128),or(y,-128)),0) stays
; CHECK-LABEL: @non_zero_15(
; CHECK: ret i1 %eq
define i1 @non_zero_15(i8 %x, i8 %y) {
  %or = or i8 %x, -128
  %or2 = or i8 %y, -128
  %add = add i8 %or, %or2
  %eq = icmp eq i8 %add, 0
  ret i1 %eq
}

; eq(add(lshr(x,1),shl(1,y)),0) => false
; CHECK-LABEL: @non_zero_16(
; CHECK: ret i1 false
define i1 @non_zero_16(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 1
  %shl = shl i8 1, %y
  %add = add i8 %lshr, %shl
  %eq = icmp eq i8 %add, 0
  ret i1 %eq
}

; eq(mul.nsw(umax(x,1),umax(y,1)),0) => false
; CHECK-LABEL: @non_zero_17(
; CHECK: ret i1 false
define i1 @non_zero_17(i8 %x, i8 %y) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %umax2 = call i8 @llvm.umax(i8 %y, i8 1)
  %mul = mul nsw i8 %umax, %umax2
  %eq = icmp eq i8 %mul, 0
  ret i1 %eq
}

; eq(mul(or(x,1),umax(y,1)),0) => false
; CHECK-LABEL: @non_zero_18(
; CHECK: ret i1 false
define i1 @non_zero_18(i8 %x, i8 %y) {
  %or = or i8 %x, 1
  %umax = call i8 @llvm.umax(i8 %y, i8 1)
  %mul = mul i8 %or, %umax
  %eq = icmp eq i8 %mul, 0
  ret i1 %eq
}

; eq(mul(or(x,16),or(y,16)),0) stays
; CHECK-LABEL: @non_zero_19(
; CHECK: ret i1 %eq
define i1 @non_zero_19(i8 %x, i8 %y) {
  %or = or i8 %x, 16
  %or2 = or i8 %y, 16
  %mul = mul i8 %or, %or2
  %eq = icmp eq i8 %mul, 0
  ret i1 %eq
}

; eq(lshr.exact(umax(x,1),y),0) => false
; CHECK-LABEL: @non_zero_20(
; CHECK: ret i1 false
define i1 @non_zero_20(i8 %x, i8 %y) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %lshr = lshr exact i8 %umax, %y
  %eq = icmp eq i8 %lshr, 0
  ret i1 %eq
}

; eq(lshr(or(x,16),and(y,3)),0) => false
; CHECK-LABEL: @non_zero_21(
; CHECK: ret i1 false
define i1 @non_zero_21(i8 %x, i8 %y) {
  %or = or i8 %x, 16
  %and = and i8 %y, 3
  %lshr = lshr i8 %or, %and
  %eq = icmp eq i8 %lshr, 0
  ret i1 %eq
}

; eq(shl(or(x,16),and(y,7)),0) stays
; CHECK-LABEL: @non_zero_22(
; CHECK: ret i1 %eq
define i1 @non_zero_22(i8 %x, i8 %y) {
  %or = or i8 %x, 16
  %and = and i8 %y, 7
  %shl = shl i8 %or, %and
  %eq = icmp eq i8 %shl, 0
  ret i1 %eq
}

; eq(udiv.exact(umax(x,1),y),0) => false
; CHECK-LABEL: @non_zero_23(
; CHECK: ret i1 false
define i1 @non_zero_23(i8 %x, i8 %y) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %udiv = udiv exact i8 %umax, %y
  %eq = icmp eq i8 %udiv, 0
  ret i1 %eq
}

; eq(udiv(or(x,16),and(y,15)),0) => false
; CHECK-LABEL: @non_zero_24(
; CHECK: ret i1 false
define i1 @non_zero_24(i8 %x, i8 %y) {
  %or = or i8 %x, 16
  %and = and i8 %y, 15
  %udiv = udiv i8 %or, %and
  %eq = icmp eq i8 %udiv, 0
  ret i1 %eq
}

; eq(sdiv(or(lshr(x,1),16),and(y,31)),0) stays
; CHECK-LABEL: @non_zero_25(
; CHECK: ret i1 %eq
define i1 @non_zero_25(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 1
  %or = or i8 %lshr, 16
  %and = and i8 %y, 31
  %sdiv = sdiv i8 %or, %and
  %eq = icmp eq i8 %sdiv, 0
  ret i1 %eq
}

; eq(bswap(umax(s,1)),0) => false
; CHECK-LABEL: @non_zero_26(
; CHECK: ret i1 false
define i1 @non_zero_26(i16 %s) {
  %umax = call i16 @llvm.umax(i16 %s, i16 1)
  %bswap = call i16 @llvm.bswap(i16 %umax)
  %eq = icmp eq i16 %bswap, 0
  ret i1 %eq
}

; eq(vector.reduce.smax(umax(u,1)),0) => false
; CHECK-LABEL: @non_zero_27(
; CHECK: ret i1 false
define i1 @non_zero_27(<2 x i8> %u) {
  %umax = call <2 x i8> @llvm.umax(<2 x i8> %u, <2 x i8> splat (i8 1))
  %vector_reduce_smax = call i8 @llvm.vector.reduce.smax(<2 x i8> %umax)
  %eq = icmp eq i8 %vector_reduce_smax, 0
  ret i1 %eq
}

; eq(ssub.sat(add(x,1),x),0) => false
; CHECK-LABEL: @non_zero_28(
; CHECK: ret i1 false
define i1 @non_zero_28(i8 %x) {
  %add = add i8 %x, 1
  %ssub_sat = call i8 @llvm.ssub.sat(i8 %add, i8 %x)
  %eq = icmp eq i8 %ssub_sat, 0
  ret i1 %eq
}

; eq(sadd.sat(lshr(x,1),1),0) => false
; CHECK-LABEL: @non_zero_29(
; CHECK: ret i1 false
define i1 @non_zero_29(i8 %x) {
  %lshr = lshr i8 %x, 1
  %sadd_sat = call i8 @llvm.sadd.sat(i8 %lshr, i8 1)
  %eq = icmp eq i8 %sadd_sat, 0
  ret i1 %eq
}

; eq(smax(x,or(lshr(y,1),1)),0) => false
; CHECK-LABEL: @non_zero_30(
; CHECK: ret i1 false
define i1 @non_zero_30(i8 %y, i8 %x) {
  %lshr = lshr i8 %y, 1
  %or = or i8 %lshr, 1
  %smax = call i8 @llvm.smax(i8 %x, i8 %or)
  %eq = icmp eq i8 %smax, 0
  ret i1 %eq
}

; eq(smin(umax(x,1),-3),0) => false
; CHECK-LABEL: @non_zero_31(
; CHECK: ret i1 false
define i1 @non_zero_31(i8 %x) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %smin = call i8 @llvm.smin(i8 %umax, i8 -3)
  %eq = icmp eq i8 %smin, 0
  ret i1 %eq
}

; eq(ctlz(lshr(x,1),false),0) => false
; CHECK-LABEL: @non_zero_32(
; CHECK: ret i1 false
define i1 @non_zero_32(i8 %x) {
  %lshr = lshr i8 %x, 1
  %ctlz = call i8 @llvm.ctlz(i8 %lshr, i1 false)
  %eq = icmp eq i8 %ctlz, 0
  ret i1 %eq
}

; eq(cttz(shl(x,1),false),0) => false
; CHECK-LABEL: @non_zero_33(
; CHECK: ret i1 false
define i1 @non_zero_33(i8 %x) {
  %shl = shl i8 %x, 1
  %cttz = call i8 @llvm.cttz(i8 %shl, i1 false)
  %eq = icmp eq i8 %cttz, 0
  ret i1 %eq
}

; eq(fshl(umax(x,1),umax(x,1),y),0) => false
; CHECK-LABEL: @non_zero_34(
; CHECK: ret i1 false
define i1 @non_zero_34(i8 %x, i8 %y) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %fshl = call i8 @llvm.fshl(i8 %umax, i8 %umax, i8 %y)
  %eq = icmp eq i8 %fshl, 0
  ret i1 %eq
}

; eq(fshl(umax(x,1),z,y),0) stays
; CHECK-LABEL: @non_zero_35(
; CHECK: ret i1 %eq
define i1 @non_zero_35(i8 %x, i8 %z, i8 %y) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %fshl = call i8 @llvm.fshl(i8 %umax, i8 %z, i8 %y)
  %eq = icmp eq i8 %fshl, 0
  ret i1 %eq
}

; eq(vscale.i32(),0) => false
; CHECK-LABEL: @non_zero_36(
; CHECK: ret i1 false
define i1 @non_zero_36() {
  %vscale = call i32 @llvm.vscale()
  %eq = icmp eq i32 %vscale, 0
  ret i1 %eq
}

; use(udiv(y,x)); eq(x,0) => false
; CHECK-LABEL: @non_zero_37(
; CHECK: ret i1 false
define i1 @non_zero_37(i8 %y, i8 %x) {
  %udiv = udiv i8 %y, %x
  call void (...) @use(i8 %udiv)
  %eq = icmp eq i8 %x, 0
  ret i1 %eq
}

; if and(c,ugt(x,y)); if d; eq(x,0) => false
; CHECK-LABEL: @non_zero_38(
; CHECK: then2:
; CHECK: ret i1 false
; CHECK: else:
define i1 @non_zero_38(i8 %x, i8 %y, i1 %c, i1 %d) {
  %ugt = icmp ugt i8 %x, %y
  %and = and i1 %c, %ugt
  br i1 %and, label %then, label %else
then:
  br i1 %d, label %then2, label %else
then2:
  %eq = icmp eq i8 %x, 0
  ret i1 %eq
else:
  ret i1 poison
}

; ctpop(zext.i16(lshr(-128,x))) => 1
; CHECK-LABEL: @single_bit_1(
; CHECK: ret i16 1{{$}}
define i16 @single_bit_1(i8 %x) {
  %lshr = lshr i8 -128, %x
  %zext = zext i8 %lshr to i16
  %ctpop = call i16 @llvm.ctpop(i16 %zext)
  ret i16 %ctpop
}

; ctpop(lshr.exact(shl(1,x),y)) => 1
; CHECK-LABEL: @single_bit_2(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_2(i8 %x, i8 %y) {
  %shl = shl i8 1, %x
  %lshr = lshr exact i8 %shl, %y
  %ctpop = call i8 @llvm.ctpop(i8 %lshr)
  ret i8 %ctpop
}

; ctpop(lshr(shl(1,x),y)) stays
; CHECK-LABEL: @single_bit_3(
; CHECK: ret i8 %ctpop
define i8 @single_bit_3(i8 %x, i8 %y) {
  %shl = shl i8 1, %x
  %lshr = lshr i8 %shl, %y
  %ctpop = call i8 @llvm.ctpop(i8 %lshr)
  ret i8 %ctpop
}

; ctpop(udiv.exact(shl(1,x),y)) => 1
; CHECK-LABEL: @single_bit_4(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_4(i8 %x, i8 %y) {
  %shl = shl i8 1, %x
  %udiv = udiv exact i8 %shl, %y
  %ctpop = call i8 @llvm.ctpop(i8 %udiv)
  ret i8 %ctpop
}

; ctpop(mul.nuw(shl(1,x),shl(1,y))) => 1
; CHECK-LABEL: @single_bit_5(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_5(i8 %x, i8 %y) {
  %shl = shl i8 1, %x
  %shl2 = shl i8 1, %y
  %mul = mul nuw i8 %shl, %shl2
  %ctpop = call i8 @llvm.ctpop(i8 %mul)
  ret i8 %ctpop
}

; ctpop(mul(shl(1,x),shl(1,y))) stays
; CHECK-LABEL: @single_bit_6(
; CHECK: ret i8 %ctpop
define i8 @single_bit_6(i8 %x, i8 %y) {
  %shl = shl i8 1, %x
  %shl2 = shl i8 1, %y
  %mul = mul i8 %shl, %shl2
  %ctpop = call i8 @llvm.ctpop(i8 %mul)
  ret i8 %ctpop
}

; ctpop(select(c,4,shl(1,x))) => 1
; CHECK-LABEL: @single_bit_7(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_7(i8 %x, i1 %c) {
  %shl = shl i8 1, %x
  %select = select i1 %c, i8 4, i8 %shl
  %ctpop = call i8 @llvm.ctpop(i8 %select)
  ret i8 %ctpop
}

; ctpop(umin(shl(1,x),8)) => 1
; CHECK-LABEL: @single_bit_8(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_8(i8 %x) {
  %shl = shl i8 1, %x
  %umin = call i8 @llvm.umin(i8 %shl, i8 8)
  %ctpop = call i8 @llvm.ctpop(i8 %umin)
  ret i8 %ctpop
}

; ctpop(bitreverse(shl(1,x))) => 1
; CHECK-LABEL: @single_bit_9(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_9(i8 %x) {
  %shl = shl i8 1, %x
  %bitreverse = call i8 @llvm.bitreverse(i8 %shl)
  %ctpop = call i8 @llvm.ctpop(i8 %bitreverse)
  ret i8 %ctpop
}

; ctpop(fshl(shl(1,X),shl(1,X),y)) => 1
; CHECK-LABEL: @single_bit_10(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_10(i8 noundef %X, i8 %y) {
  %shl = shl i8 1, %X
  %fshl = call i8 @llvm.fshl(i8 %shl, i8 %shl, i8 %y)
  %ctpop = call i8 @llvm.ctpop(i8 %fshl)
  ret i8 %ctpop
}

; ctpop(add.nuw(lshr(-1,x),1)) => 1
; CHECK-LABEL: @single_bit_11(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_11(i8 %x) {
  %lshr = lshr i8 -1, %x
  %add = add nuw i8 %lshr, 1
  %ctpop = call i8 @llvm.ctpop(i8 %add)
  ret i8 %ctpop
}

; ctpop(add(lshr(-1,x),1)) stays
; CHECK-LABEL: @single_bit_12(
; CHECK: ret i8 %ctpop
define i8 @single_bit_12(i8 %x) {
  %lshr = lshr i8 -1, %x
  %add = add i8 %lshr, 1
  %ctpop = call i8 @llvm.ctpop(i8 %add)
  ret i8 %ctpop
}

; ctpop(add.nuw(and(y,shl(1,X)),shl(1,X))) => 1
; CHECK-LABEL: @single_bit_13(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_13(i8 noundef %X, i8 %y) {
  %shl = shl i8 1, %X
  %and = and i8 %y, %shl
  %add = add nuw i8 %and, %shl
  %ctpop = call i8 @llvm.ctpop(i8 %add)
  ret i8 %ctpop
}

; ctpop(add.nuw(and(x,4),4)) => 1
; CHECK-LABEL: @single_bit_14(
; CHECK: ret i8 1{{$}}
define i8 @single_bit_14(i8 %x) {
  %and = and i8 %x, 4
  %add = add nuw i8 %and, 4
  %ctpop = call i8 @llvm.ctpop(i8 %add)
  ret i8 %ctpop
}

; assume(eq(ctpop(x),1)); and(add(x,-1),x) => 0
; CHECK-LABEL: @single_bit_15(
; CHECK: ret i8 0{{$}}
define i8 @single_bit_15(i8 %x) {
  %ctpop = call i8 @llvm.ctpop(i8 %x)
  %eq = icmp eq i8 %ctpop, 1
  call void @llvm.assume(i1 %eq)
  %add = add i8 %x, -1
  %and = and i8 %add, %x
  ret i8 %and
}

; assume(ult(ctpop(x),4)); and(add(x,-1),x) stays
; CHECK-LABEL: @single_bit_16(
; CHECK: ret i8 %and
define i8 @single_bit_16(i8 %x) {
  %ctpop = call i8 @llvm.ctpop(i8 %x)
  %ult = icmp ult i8 %ctpop, 4
  call void @llvm.assume(i1 %ult)
  %add = add i8 %x, -1
  %and = and i8 %add, %x
  ret i8 %and
}

; eq(xor(add(x,1),y),xor(x,y)) => false
; CHECK-LABEL: @different_1(
; CHECK: ret i1 false
define i1 @different_1(i8 %x, i8 %y) {
  %add = add i8 %x, 1
  %xor = xor i8 %add, %y
  %xor2 = xor i8 %x, %y
  %eq = icmp eq i8 %xor, %xor2
  ret i1 %eq
}

; eq(or.disjoint(add(x,1),y),or.disjoint(x,y)) => false
; CHECK-LABEL: @different_2(
; CHECK: ret i1 false
define i1 @different_2(i8 %x, i8 %y) {
  %add = add i8 %x, 1
  %or = or disjoint i8 %add, %y
  %or2 = or disjoint i8 %x, %y
  %eq = icmp eq i8 %or, %or2
  ret i1 %eq
}

; eq(or(add(x,1),y),or(x,y)) stays
; CHECK-LABEL: @different_3(
; CHECK: ret i1 %eq
define i1 @different_3(i8 %x, i8 %y) {
  %add = add i8 %x, 1
  %or = or i8 %add, %y
  %or2 = or i8 %x, %y
  %eq = icmp eq i8 %or, %or2
  ret i1 %eq
}

; eq(mul(add(x,1),3),mul(x,3)) => false
; CHECK-LABEL: @different_4(
; CHECK: ret i1 false
define i1 @different_4(i8 %x) {
  %add = add i8 %x, 1
  %mul = mul i8 %add, 3
  %mul2 = mul i8 %x, 3
  %eq = icmp eq i8 %mul, %mul2
  ret i1 %eq
}

; eq(mul(add(x,-128),2),mul(x,2)) stays
; CHECK-LABEL: @different_5(
; CHECK: ret i1 %eq
define i1 @different_5(i8 %x) {
  %add = add i8 %x, -128
  %mul = mul i8 %add, 2
  %mul2 = mul i8 %x, 2
  %eq = icmp eq i8 %mul, %mul2
  ret i1 %eq
}

; eq(mul.nuw(umax(x,1),3),umax(x,1)) => false
; CHECK-LABEL: @different_6(
; CHECK: ret i1 false
define i1 @different_6(i8 %x) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %mul = mul nuw i8 %umax, 3
  %eq = icmp eq i8 %mul, %umax
  ret i1 %eq
}

; eq(shl.nsw(umax(x,1),1),umax(x,1)) => false
; CHECK-LABEL: @different_7(
; CHECK: ret i1 false
define i1 @different_7(i8 %x) {
  %umax = call i8 @llvm.umax(i8 %x, i8 1)
  %shl = shl nsw i8 %umax, 1
  %eq = icmp eq i8 %shl, %umax
  ret i1 %eq
}

; eq(or(x,1),shl(y,1)) => false
; CHECK-LABEL: @different_8(
; CHECK: ret i1 false
define i1 @different_8(i8 %x, i8 %y) {
  %or = or i8 %x, 1
  %shl = shl i8 %y, 1
  %eq = icmp eq i8 %or, %shl
  ret i1 %eq
}

; eq(select(c,add(x,1),y),select(c,x,xor(y,2))) => false
; CHECK-LABEL: @different_9(
; CHECK: ret i1 false
define i1 @different_9(i8 %x, i1 %c, i8 %y) {
  %add = add i8 %x, 1
  %select = select i1 %c, i8 %add, i8 %y
  %xor = xor i8 %y, 2
  %select2 = select i1 %c, i8 %x, i8 %xor
  %eq = icmp eq i8 %select, %select2
  ret i1 %eq
}

; eq(select(c,add(x,1),y),select(d,x,xor(y,2))) stays
; CHECK-LABEL: @different_10(
; CHECK: ret i1 %eq
define i1 @different_10(i8 %x, i1 %c, i8 %y, i1 %d) {
  %add = add i8 %x, 1
  %select = select i1 %c, i8 %add, i8 %y
  %xor = xor i8 %y, 2
  %select2 = select i1 %d, i8 %x, i8 %xor
  %eq = icmp eq i8 %select, %select2
  ret i1 %eq
}

; ugt(udiv(x,16),15) => false
; CHECK-LABEL: @ranges_1(
; CHECK: ret i1 false
define i1 @ranges_1(i8 %x) {
  %udiv = udiv i8 %x, 16
  %ugt = icmp ugt i8 %udiv, 15
  ret i1 %ugt
}

; ult(add.nuw(x,9),9) => false
; CHECK-LABEL: @ranges_2(
; CHECK: ret i1 false
define i1 @ranges_2(i8 %x) {
  %add = add nuw i8 %x, 9
  %ult = icmp ult i8 %add, 9
  ret i1 %ult
}

; sgt(sub.nsw(-100,x),28) => false
; CHECK-LABEL: @ranges_3(
; CHECK: ret i1 false
define i1 @ranges_3(i8 %x) {
  %sub = sub nsw i8 -100, %x
  %sgt = icmp sgt i8 %sub, 28
  ret i1 %sgt
}

; ult(shl(3,x),1) => false
; CHECK-LABEL: @ranges_4(
; CHECK: ret i1 false
define i1 @ranges_4(i8 %x) {
  %shl = shl i8 3, %x
  %ult = icmp ult i8 %shl, 1
  ret i1 %ult
}

; ult(lshr.exact(96,x),3) => false
; CHECK-LABEL: @ranges_5(
; CHECK: ret i1 false
define i1 @ranges_5(i8 %x) {
  %lshr = lshr exact i8 96, %x
  %ult = icmp ult i8 %lshr, 3
  ret i1 %ult
}

; slt(select(slt(x,0),neg.nsw(x),x),0) => false
; CHECK-LABEL: @ranges_6(
; CHECK: ret i1 false
define i1 @ranges_6(i8 %x) {
  %slt = icmp slt i8 %x, 0
  %neg = sub nsw i8 0, %x
  %select = select i1 %slt, i8 %neg, i8 %x
  %slt2 = icmp slt i8 %select, 0
  ret i1 %slt2
}

; sgt(select(slt(x,0),x,neg(x)),0) => false
; CHECK-LABEL: @ranges_7(
; CHECK: ret i1 false
define i1 @ranges_7(i8 %x) {
  %slt = icmp slt i8 %x, 0
  %neg = sub i8 0, %x
  %select = select i1 %slt, i8 %x, i8 %neg
  %sgt = icmp sgt i8 %select, 0
  ret i1 %sgt
}

; sgt(select(slt(x,9),x,9),9) => false
; CHECK-LABEL: @ranges_8(
; CHECK: ret i1 false
define i1 @ranges_8(i8 %x) {
  %slt = icmp slt i8 %x, 9
  %select = select i1 %slt, i8 %x, i8 9
  %sgt = icmp sgt i8 %select, 9
  ret i1 %sgt
}

; sgt(select(slt(x,10),x,9),9) => false
; CHECK-LABEL: @ranges_9(
; CHECK: ret i1 false
define i1 @ranges_9(i8 %x) {
  %slt = icmp slt i8 %x, 10
  %select = select i1 %slt, i8 %x, i8 9
  %sgt = icmp sgt i8 %select, 9
  ret i1 %sgt
}

; sgt(fptosi.i32(hf),65504) => false
; CHECK-LABEL: @ranges_10(
; CHECK: ret i1 false
define i1 @ranges_10(half %hf) {
  %fptosi = fptosi half %hf to i32
  %sgt = icmp sgt i32 %fptosi, 65504
  ret i1 %sgt
}

; ugt(fptoui.i16(hf),-32) => false
; CHECK-LABEL: @ranges_11(
; CHECK: ret i1 false
define i1 @ranges_11(half %hf) {
  %fptoui = fptoui half %hf to i16
  %ugt = icmp ugt i16 %fptoui, -32
  ret i1 %ugt
}

; sgt(fptosi.i32(hf),65503) stays
; CHECK-LABEL: @ranges_12(
; CHECK: ret i1 %sgt
define i1 @ranges_12(half %hf) {
  %fptosi = fptosi half %hf to i32
  %sgt = icmp sgt i32 %fptosi, 65503
  ret i1 %sgt
}

; sgt(scmp.i8(x,y),1) => false
; CHECK-LABEL: @ranges_13(
; CHECK: ret i1 false
define i1 @ranges_13(i8 %x, i8 %y) {
  %scmp = call i8 @llvm.scmp(i8 %x, i8 %y)
  %sgt = icmp sgt i8 %scmp, 1
  ret i1 %sgt
}

; ult(ushl.sat(9,x),9) => false
; CHECK-LABEL: @ranges_14(
; CHECK: ret i1 false
define i1 @ranges_14(i8 %x) {
  %ushl_sat = call i8 @llvm.ushl.sat(i8 9, i8 %x)
  %ult = icmp ult i8 %ushl_sat, 9
  ret i1 %ult
}

; slt(sshl.sat(9,x),9) => false
; CHECK-LABEL: @ranges_15(
; CHECK: ret i1 false
define i1 @ranges_15(i8 %x) {
  %sshl_sat = call i8 @llvm.sshl.sat(i8 9, i8 %x)
  %slt = icmp slt i8 %sshl_sat, 9
  ret i1 %slt
}

; slt(ssub.sat(x,-5),-123) => false
; CHECK-LABEL: @ranges_16(
; CHECK: ret i1 false
define i1 @ranges_16(i8 %x) {
  %ssub_sat = call i8 @llvm.ssub.sat(i8 %x, i8 -5)
  %slt = icmp slt i8 %ssub_sat, -123
  ret i1 %slt
}

; assume(ult(x,and(y,15))); ugt(x,14) => false
; CHECK-LABEL: @ranges_17(
; CHECK: ret i1 false
define i1 @ranges_17(i8 %y, i8 %x) {
  %and = and i8 %y, 15
  %ult = icmp ult i8 %x, %and
  call void @llvm.assume(i1 %ult)
  %ugt = icmp ugt i8 %x, 14
  ret i1 %ugt
}

declare void @use(...)
