; Known bits and sign bits. "slt(v,0)" asks for the sign, and "slt(shl(v,n),0)" for a bit below it.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; slt(shl(and(X,add(X,3)),7),0) => false
; CHECK-LABEL: @operators_1(
; CHECK: ret i1 false
define i1 @operators_1(i8 noundef %X) {
  %add = add i8 %X, 3
  %and = and i8 %X, %add
  %shl = shl i8 %and, 7
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(shl(or(X,sub(X,1)),7),0) => true
; CHECK-LABEL: @operators_2(
; CHECK: ret i1 true
define i1 @operators_2(i8 noundef %X) {
  %sub = sub i8 %X, 1
  %or = or i8 %X, %sub
  %shl = shl i8 %or, 7
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(xor(or(X,4),add(or(X,4),-1)),0) => false
; CHECK-LABEL: @operators_3(
; CHECK: ret i1 false
define i1 @operators_3(i8 noundef %X) {
  %or = or i8 %X, 4
  %add = add i8 %or, -1
  %xor = xor i8 %or, %add
  %slt = icmp slt i8 %xor, 0
  ret i1 %slt
}

; slt(and(or(X,4),neg(or(X,4))),0) => false
; CHECK-LABEL: @operators_4(
; CHECK: ret i1 false
define i1 @operators_4(i8 noundef %X) {
  %or = or i8 %X, 4
  %neg = sub i8 0, %or
  %and = and i8 %or, %neg
  %slt = icmp slt i8 %and, 0
  ret i1 %slt
}

; slt(shl(mul(X,X),6),0) => false
; CHECK-LABEL: @operators_5(
; CHECK: ret i1 false
define i1 @operators_5(i8 noundef %X) {
  %mul = mul i8 %X, %X
  %shl = shl i8 %mul, 6
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(mul.nsw(X,X),0) => false
; CHECK-LABEL: @operators_6(
; CHECK: ret i1 false
define i1 @operators_6(i8 noundef %X) {
  %mul = mul nsw i8 %X, %X
  %slt = icmp slt i8 %mul, 0
  ret i1 %slt
}

; slt(mul(X,X),0) stays
; CHECK-LABEL: @operators_7(
; CHECK: ret i1 %slt
define i1 @operators_7(i8 noundef %X) {
  %mul = mul i8 %X, %X
  %slt = icmp slt i8 %mul, 0
  ret i1 %slt
}

; slt(mul.nsw(or(x,-128),or(lshr(y,1),1)),0) => true
; CHECK-LABEL: @operators_8(
; CHECK: ret i1 true
define i1 @operators_8(i8 %x, i8 %y) {
  %or = or i8 %x, -128
  %lshr = lshr i8 %y, 1
  %or2 = or i8 %lshr, 1
  %mul = mul nsw i8 %or, %or2
  %slt = icmp slt i8 %mul, 0
  ret i1 %slt
}

; slt(mul.nsw(or(x,-128),lshr(y,1)),0) stays
; CHECK-LABEL: @operators_9(
; CHECK: ret i1 %slt
define i1 @operators_9(i8 %x, i8 %y) {
  %or = or i8 %x, -128
  %lshr = lshr i8 %y, 1
  %mul = mul nsw i8 %or, %lshr
  %slt = icmp slt i8 %mul, 0
  ret i1 %slt
}

; slt(mul.nuw.nsw(x,3),0) => false
; CHECK-LABEL: @operators_10(
; CHECK: ret i1 false
define i1 @operators_10(i8 %x) {
  %mul = mul nuw nsw i8 %x, 3
  %slt = icmp slt i8 %mul, 0
  ret i1 %slt
}

; slt(mul(sext.i16(ashr(X,2)),sext.i16(ashr(X,2))),0) => false
; CHECK-LABEL: @operators_11(
; CHECK: ret i1 false
define i1 @operators_11(i8 noundef %X) {
  %ashr = ashr i8 %X, 2
  %sext = sext i8 %ashr to i16
  %mul = mul i16 %sext, %sext
  %slt = icmp slt i16 %mul, 0
  ret i1 %slt
}

; if sle(y,x); slt(shl.nuw(sub.nsw(x,y),0),0) => false
; CHECK-LABEL: @operators_12(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @operators_12(i8 %y, i8 %x) {
  %sle = icmp sle i8 %y, %x
  br i1 %sle, label %then, label %else
then:
  %sub = sub nsw i8 %x, %y
  %shl = shl nuw i8 %sub, 0
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
else:
  ret i1 poison
}

; slt(lshr(x,and(umax(y,1),7)),0) stays
; CHECK-LABEL: @operators_13(
; CHECK: ret i1 %slt
define i1 @operators_13(i8 %y, i8 %x) {
  %umax = call i8 @llvm.umax(i8 %y, i8 1)
  %and = and i8 %umax, 7
  %lshr = lshr i8 %x, %and
  %slt = icmp slt i8 %lshr, 0
  ret i1 %slt
}

; slt(field(uadd.with.overflow(and(x,15),and(y,15)),0),0) => false
; CHECK-LABEL: @operators_14(
; CHECK: ret i1 false
define i1 @operators_14(i8 %x, i8 %y) {
  %and = and i8 %x, 15
  %and2 = and i8 %y, 15
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %and, i8 %and2)
  %field = extractvalue { i8, i1 } %uadd, 0
  %slt = icmp slt i8 %field, 0
  ret i1 %slt
}

; slt(freeze(lshr(X,1)),0) => false
; CHECK-LABEL: @operators_15(
; CHECK: ret i1 false
define i1 @operators_15(i8 noundef %X) {
  %lshr = lshr i8 %X, 1
  %freeze = freeze i8 %lshr
  %slt = icmp slt i8 %freeze, 0
  ret i1 %slt
}

; slt(freeze(lshr(x,1)),0) stays
; Frozen poison can be anything.
; CHECK-LABEL: @operators_16(
; CHECK: ret i1 %slt
define i1 @operators_16(i8 %x) {
  %lshr = lshr i8 %x, 1
  %freeze = freeze i8 %lshr
  %slt = icmp slt i8 %freeze, 0
  ret i1 %slt
}

; slt(zext.nneg.i16(x),0) => false
; CHECK-LABEL: @operators_17(
; CHECK: ret i1 false
define i1 @operators_17(i8 %x) {
  %zext = zext nneg i8 %x to i16
  %slt = icmp slt i16 %zext, 0
  ret i1 %slt
}

; slt(shl(ptrtoint.i64(gep.i32(alloca.i64(),l)),62),0) => false
; CHECK-LABEL: @operators_18(
; CHECK: ret i1 false
define i1 @operators_18(i64 %l) {
  %slot = alloca i64
  %gep = getelementptr i32, ptr %slot, i64 %l
  %ptrtoint = ptrtoint ptr %gep to i64
  %shl = shl i64 %ptrtoint, 62
  %slt = icmp slt i64 %shl, 0
  ret i1 %slt
}

; slt(shl(ptrtoint.i64(gep.i16(alloca.i64(),l)),62),0) stays
; CHECK-LABEL: @operators_19(
; CHECK: ret i1 %slt
define i1 @operators_19(i64 %l) {
  %slot = alloca i64
  %gep = getelementptr i16, ptr %slot, i64 %l
  %ptrtoint = ptrtoint ptr %gep to i64
  %shl = shl i64 %ptrtoint, 62
  %slt = icmp slt i64 %shl, 0
  ret i1 %slt
}

; slt(abs(x,true),0) => false
; CHECK-LABEL: @calls_1(
; CHECK: ret i1 false
define i1 @calls_1(i8 %x) {
  %abs = call i8 @llvm.abs(i8 %x, i1 true)
  %slt = icmp slt i8 %abs, 0
  ret i1 %slt
}

; slt(abs(x,false),0) stays
; CHECK-LABEL: @calls_2(
; CHECK: ret i1 %slt
define i1 @calls_2(i8 %x) {
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  %slt = icmp slt i8 %abs, 0
  ret i1 %slt
}

; slt(bitreverse(or(x,1)),0) => true
; CHECK-LABEL: @calls_3(
; CHECK: ret i1 true
define i1 @calls_3(i8 %x) {
  %or = or i8 %x, 1
  %bitreverse = call i8 @llvm.bitreverse(i8 %or)
  %slt = icmp slt i8 %bitreverse, 0
  ret i1 %slt
}

; slt(bswap(and(s,127)),0) => false
; CHECK-LABEL: @calls_4(
; CHECK: ret i1 false
define i1 @calls_4(i16 %s) {
  %and = and i16 %s, 127
  %bswap = call i16 @llvm.bswap(i16 %and)
  %slt = icmp slt i16 %bswap, 0
  ret i1 %slt
}

; slt(shl(ctlz(or(x,16),false),5),0) => false
; CHECK-LABEL: @calls_5(
; CHECK: ret i1 false
define i1 @calls_5(i8 %x) {
  %or = or i8 %x, 16
  %ctlz = call i8 @llvm.ctlz(i8 %or, i1 false)
  %shl = shl i8 %ctlz, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(shl(cttz(x,true),4),0) => false
; CHECK-LABEL: @calls_6(
; CHECK: ret i1 false
define i1 @calls_6(i8 %x) {
  %cttz = call i8 @llvm.cttz(i8 %x, i1 true)
  %shl = shl i8 %cttz, 4
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(shl(cttz(x,false),4),0) stays
; CHECK-LABEL: @calls_7(
; CHECK: ret i1 %slt
define i1 @calls_7(i8 %x) {
  %cttz = call i8 @llvm.cttz(i8 %x, i1 false)
  %shl = shl i8 %cttz, 4
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(shl(ctpop(and(x,7)),5),0) => false
; CHECK-LABEL: @calls_8(
; CHECK: ret i1 false
define i1 @calls_8(i8 %x) {
  %and = and i8 %x, 7
  %ctpop = call i8 @llvm.ctpop(i8 %and)
  %shl = shl i8 %ctpop, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(fshl(or(x,16),y,3),0) => true
; CHECK-LABEL: @calls_9(
; CHECK: ret i1 true
define i1 @calls_9(i8 %x, i8 %y) {
  %or = or i8 %x, 16
  %fshl = call i8 @llvm.fshl(i8 %or, i8 %y, i8 3)
  %slt = icmp slt i8 %fshl, 0
  ret i1 %slt
}

; slt(fshr(or(x,4),y,3),0) => true
; CHECK-LABEL: @calls_10(
; CHECK: ret i1 true
define i1 @calls_10(i8 %x, i8 %y) {
  %or = or i8 %x, 4
  %fshr = call i8 @llvm.fshr(i8 %or, i8 %y, i8 3)
  %slt = icmp slt i8 %fshr, 0
  ret i1 %slt
}

; slt(uadd.sat(or(x,-128),y),0) => true
; CHECK-LABEL: @calls_11(
; CHECK: ret i1 true
define i1 @calls_11(i8 %x, i8 %y) {
  %or = or i8 %x, -128
  %uadd_sat = call i8 @llvm.uadd.sat(i8 %or, i8 %y)
  %slt = icmp slt i8 %uadd_sat, 0
  ret i1 %slt
}

; slt(usub.sat(lshr(x,1),y),0) => false
; CHECK-LABEL: @calls_12(
; CHECK: ret i1 false
define i1 @calls_12(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 1
  %usub_sat = call i8 @llvm.usub.sat(i8 %lshr, i8 %y)
  %slt = icmp slt i8 %usub_sat, 0
  ret i1 %slt
}

; slt(sadd.sat(lshr(x,1),lshr(y,1)),0) => false
; CHECK-LABEL: @calls_13(
; CHECK: ret i1 false
define i1 @calls_13(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 1
  %lshr2 = lshr i8 %y, 1
  %sadd_sat = call i8 @llvm.sadd.sat(i8 %lshr, i8 %lshr2)
  %slt = icmp slt i8 %sadd_sat, 0
  ret i1 %slt
}

; slt(ssub.sat(or(x,-128),lshr(y,1)),0) => true
; CHECK-LABEL: @calls_14(
; CHECK: ret i1 true
define i1 @calls_14(i8 %x, i8 %y) {
  %or = or i8 %x, -128
  %lshr = lshr i8 %y, 1
  %ssub_sat = call i8 @llvm.ssub.sat(i8 %or, i8 %lshr)
  %slt = icmp slt i8 %ssub_sat, 0
  ret i1 %slt
}

; slt(umin(lshr(x,1),y),0) => false
; CHECK-LABEL: @calls_15(
; CHECK: ret i1 false
define i1 @calls_15(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 1
  %umin = call i8 @llvm.umin(i8 %lshr, i8 %y)
  %slt = icmp slt i8 %umin, 0
  ret i1 %slt
}

; slt(umax(or(x,-128),y),0) => true
; CHECK-LABEL: @calls_16(
; CHECK: ret i1 true
define i1 @calls_16(i8 %x, i8 %y) {
  %or = or i8 %x, -128
  %umax = call i8 @llvm.umax(i8 %or, i8 %y)
  %slt = icmp slt i8 %umax, 0
  ret i1 %slt
}

; slt(shl(smin(smax(x,0),15),3),0) => false
; CHECK-LABEL: @calls_17(
; CHECK: ret i1 false
define i1 @calls_17(i8 %x) {
  %smax = call i8 @llvm.smax(i8 %x, i8 0)
  %smin = call i8 @llvm.smin(i8 %smax, i8 15)
  %shl = shl i8 %smin, 3
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(shl(smax(smin(x,31),0),3),0) stays
; CHECK-LABEL: @calls_18(
; CHECK: ret i1 %slt
define i1 @calls_18(i8 %x) {
  %smin = call i8 @llvm.smin(i8 %x, i8 31)
  %smax = call i8 @llvm.smax(i8 %smin, i8 0)
  %shl = shl i8 %smax, 3
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(shl(vscale.i8(),7),0), with vscale_range(2,2), => false
; CHECK-LABEL: @calls_19(
; CHECK: ret i1 false
define i1 @calls_19() vscale_range(2,2) {
  %vscale = call i8 @llvm.vscale()
  %shl = shl i8 %vscale, 7
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; slt(vector.reduce.or(lshr(u,1)),0) => false
; CHECK-LABEL: @calls_20(
; CHECK: ret i1 false
define i1 @calls_20(<2 x i8> %u) {
  %lshr = lshr <2 x i8> %u, splat (i8 1)
  %vector_reduce_or = call i8 @llvm.vector.reduce.or(<2 x i8> %lshr)
  %slt = icmp slt i8 %vector_reduce_or, 0
  ret i1 %slt
}

; slt(vector.reduce.xor(or(u,-128)),0) => false
; CHECK-LABEL: @calls_21(
; CHECK: ret i1 false
define i1 @calls_21(<2 x i8> %u) {
  %or = or <2 x i8> %u, splat (i8 -128)
  %vector_reduce_xor = call i8 @llvm.vector.reduce.xor(<2 x i8> %or)
  %slt = icmp slt i8 %vector_reduce_xor, 0
  ret i1 %slt
}

; slt(vector.reduce.add(lshr(u,2)),0) => false
; CHECK-LABEL: @calls_22(
; CHECK: ret i1 false
define i1 @calls_22(<2 x i8> %u) {
  %lshr = lshr <2 x i8> %u, splat (i8 2)
  %vector_reduce_add = call i8 @llvm.vector.reduce.add(<2 x i8> %lshr)
  %slt = icmp slt i8 %vector_reduce_add, 0
  ret i1 %slt
}

; slt(vector.reduce.add(lshr(u,1)),0) stays
; CHECK-LABEL: @calls_23(
; CHECK: ret i1 %slt
define i1 @calls_23(<2 x i8> %u) {
  %lshr = lshr <2 x i8> %u, splat (i8 1)
  %vector_reduce_add = call i8 @llvm.vector.reduce.add(<2 x i8> %lshr)
  %slt = icmp slt i8 %vector_reduce_add, 0
  ret i1 %slt
}

; slt(shl(vector.reduce.add(shl(sv,1)),7),0) => false
; CHECK-LABEL: @calls_24(
; CHECK: ret i1 false
define i1 @calls_24(<vscale x 2 x i8> %sv) {
  %shl = shl <vscale x 2 x i8> %sv, splat (i8 1)
  %vector_reduce_add = call i8 @llvm.vector.reduce.add(<vscale x 2 x i8> %shl)
  %shl2 = shl i8 %vector_reduce_add, 7
  %slt = icmp slt i8 %shl2, 0
  ret i1 %slt
}

; slt(extract(and(u,<127,-1>),0),0) => false
; CHECK-LABEL: @vectors_1(
; CHECK: ret i1 false
define i1 @vectors_1(<2 x i8> %u) {
  %and = and <2 x i8> %u, <i8 127, i8 -1>
  %extract = extractelement <2 x i8> %and, i32 0
  %slt = icmp slt i8 %extract, 0
  ret i1 %slt
}

; slt(extract(and(u,<127,-1>),1),0) stays
; CHECK-LABEL: @vectors_2(
; CHECK: ret i1 %slt
define i1 @vectors_2(<2 x i8> %u) {
  %and = and <2 x i8> %u, <i8 127, i8 -1>
  %extract = extractelement <2 x i8> %and, i32 1
  %slt = icmp slt i8 %extract, 0
  ret i1 %slt
}

; slt(insert(lshr(u,1),and(x,5),n),0) => false
; CHECK-LABEL: @vectors_3(
; CHECK: ret <2 x i1> zeroinitializer
define <2 x i1> @vectors_3(<2 x i8> %u, i8 %x, i32 %n) {
  %lshr = lshr <2 x i8> %u, splat (i8 1)
  %and = and i8 %x, 5
  %insert = insertelement <2 x i8> %lshr, i8 %and, i32 %n
  %slt = icmp slt <2 x i8> %insert, zeroinitializer
  ret <2 x i1> %slt
}

; slt(insert(and(u,<127,-1>),and(x,5),1),0) => false
; CHECK-LABEL: @vectors_4(
; CHECK: ret <2 x i1> zeroinitializer
define <2 x i1> @vectors_4(<2 x i8> %u, i8 %x) {
  %and = and <2 x i8> %u, <i8 127, i8 -1>
  %and2 = and i8 %x, 5
  %insert = insertelement <2 x i8> %and, i8 %and2, i32 1
  %slt = icmp slt <2 x i8> %insert, zeroinitializer
  ret <2 x i1> %slt
}

; slt(shuffle(and(u,<127,-1>),lshr(v,1),<0,3>),0) => false
; CHECK-LABEL: @vectors_5(
; CHECK: ret <2 x i1> zeroinitializer
define <2 x i1> @vectors_5(<2 x i8> %u, <2 x i8> %v) {
  %and = and <2 x i8> %u, <i8 127, i8 -1>
  %lshr = lshr <2 x i8> %v, splat (i8 1)
  %shuffle = shufflevector <2 x i8> %and, <2 x i8> %lshr, <2 x i32> <i32 0, i32 3>
  %slt = icmp slt <2 x i8> %shuffle, zeroinitializer
  ret <2 x i1> %slt
}

; slt(shuffle(and(u,<127,-1>),lshr(v,1),<1,3>),0) stays
; CHECK-LABEL: @vectors_6(
; CHECK: ret <2 x i1> %slt
define <2 x i1> @vectors_6(<2 x i8> %u, <2 x i8> %v) {
  %and = and <2 x i8> %u, <i8 127, i8 -1>
  %lshr = lshr <2 x i8> %v, splat (i8 1)
  %shuffle = shufflevector <2 x i8> %and, <2 x i8> %lshr, <2 x i32> <i32 1, i32 3>
  %slt = icmp slt <2 x i8> %shuffle, zeroinitializer
  ret <2 x i1> %slt
}

; slt(bitcast.v2i8(and(s,32639)),0) => false
; CHECK-LABEL: @vectors_7(
; CHECK: ret <2 x i1> zeroinitializer
define <2 x i1> @vectors_7(i16 %s) {
  %and = and i16 %s, 32639
  %bitcast = bitcast i16 %and to <2 x i8>
  %slt = icmp slt <2 x i8> %bitcast, zeroinitializer
  ret <2 x i1> %slt
}

; slt(bitcast.i16(and(u,<-1,127>)),0) => false
; CHECK-LABEL: @vectors_8(
; CHECK: ret i1 false
define i1 @vectors_8(<2 x i8> %u) {
  %and = and <2 x i8> %u, <i8 -1, i8 127>
  %bitcast = bitcast <2 x i8> %and to i16
  %slt = icmp slt i16 %bitcast, 0
  ret i1 %slt
}

; slt(bitcast.i16(and(u,<127,-1>)),0) stays
; CHECK-LABEL: @vectors_9(
; CHECK: ret i1 %slt
define i1 @vectors_9(<2 x i8> %u) {
  %and = and <2 x i8> %u, <i8 127, i8 -1>
  %bitcast = bitcast <2 x i8> %and to i16
  %slt = icmp slt i16 %bitcast, 0
  ret i1 %slt
}

; slt(bitcast.i32(fneg(fabs(f))),0) => true
; CHECK-LABEL: @vectors_10(
; CHECK: ret i1 true
define i1 @vectors_10(float %f) {
  %fabs = call float @llvm.fabs(float %f)
  %fneg = fneg float %fabs
  %bitcast = bitcast float %fneg to i32
  %slt = icmp slt i32 %bitcast, 0
  ret i1 %slt
}

; slt(shl(bitcast.i32(select(c,inf,-inf)),1),0) => true
; CHECK-LABEL: @vectors_11(
; CHECK: ret i1 true
define i1 @vectors_11(i1 %c) {
  %select = select i1 %c, float 0x7FF0000000000000, float 0xFFF0000000000000
  %bitcast = bitcast float %select to i32
  %shl = shl i32 %bitcast, 1
  %slt = icmp slt i32 %shl, 0
  ret i1 %slt
}

; slt(shl(bitcast.i32(select(c,0.0,-0.0)),1),0) => false
; CHECK-LABEL: @vectors_12(
; CHECK: ret i1 false
define i1 @vectors_12(i1 %c) {
  %select = select i1 %c, float 0.000000e+00, float -0.000000e+00
  %bitcast = bitcast float %select to i32
  %shl = shl i32 %bitcast, 1
  %slt = icmp slt i32 %shl, 0
  ret i1 %slt
}

; assume(eq(and(x,12),4)); slt(shl(x,5),0) => true
; CHECK-LABEL: @conditions_1(
; CHECK: ret i1 true
define i1 @conditions_1(i8 %x) {
  %and = and i8 %x, 12
  %eq = icmp eq i8 %and, 4
  call void @llvm.assume(i1 %eq)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(ne(and(x,4),0)); slt(shl(x,5),0) => true
; CHECK-LABEL: @conditions_2(
; CHECK: ret i1 true
define i1 @conditions_2(i8 %x) {
  %and = and i8 %x, 4
  %ne = icmp ne i8 %and, 0
  call void @llvm.assume(i1 %ne)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(ne(and(x,6),0)); slt(shl(x,5),0) stays
; CHECK-LABEL: @conditions_3(
; CHECK: ret i1 %slt
define i1 @conditions_3(i8 %x) {
  %and = and i8 %x, 6
  %ne = icmp ne i8 %and, 0
  call void @llvm.assume(i1 %ne)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(eq(or(x,3),3)); slt(shl(x,5),0) => false
; CHECK-LABEL: @conditions_4(
; CHECK: ret i1 false
define i1 @conditions_4(i8 %x) {
  %or = or i8 %x, 3
  %eq = icmp eq i8 %or, 3
  call void @llvm.assume(i1 %eq)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(eq(lshr(x,2),1)); slt(shl(x,5),0) => true
; CHECK-LABEL: @conditions_5(
; CHECK: ret i1 true
define i1 @conditions_5(i8 %x) {
  %lshr = lshr i8 %x, 2
  %eq = icmp eq i8 %lshr, 1
  call void @llvm.assume(i1 %eq)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(eq(shl(x,2),16)); slt(shl(x,5),0) => true
; CHECK-LABEL: @conditions_6(
; CHECK: ret i1 true
define i1 @conditions_6(i8 %x) {
  %shl = shl i8 %x, 2
  %eq = icmp eq i8 %shl, 16
  call void @llvm.assume(i1 %eq)
  %shl2 = shl i8 %x, 5
  %slt = icmp slt i8 %shl2, 0
  ret i1 %slt
}

; assume(ult(add.nuw(x,y),4)); slt(shl(x,5),0) => false
; CHECK-LABEL: @conditions_7(
; CHECK: ret i1 false
define i1 @conditions_7(i8 %x, i8 %y) {
  %add = add nuw i8 %x, %y
  %ult = icmp ult i8 %add, 4
  call void @llvm.assume(i1 %ult)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(ugt(sub.nuw(x,y),-9)); slt(shl(x,1),0) => true
; CHECK-LABEL: @conditions_8(
; CHECK: ret i1 true
define i1 @conditions_8(i8 %x, i8 %y) {
  %sub = sub nuw i8 %x, %y
  %ugt = icmp ugt i8 %sub, -9
  call void @llvm.assume(i1 %ugt)
  %shl = shl i8 %x, 1
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(ult(add(x,-16),8)); slt(shl(x,3),0) => true
; CHECK-LABEL: @conditions_9(
; CHECK: ret i1 true
define i1 @conditions_9(i8 %x) {
  %add = add i8 %x, -16
  %ult = icmp ult i8 %add, 8
  call void @llvm.assume(i1 %ult)
  %shl = shl i8 %x, 3
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(eq(trunc.i8(s),1)); slt(shl(s,15),0) => true
; CHECK-LABEL: @conditions_10(
; CHECK: ret i1 true
define i1 @conditions_10(i16 %s) {
  %trunc = trunc i16 %s to i8
  %eq = icmp eq i8 %trunc, 1
  call void @llvm.assume(i1 %eq)
  %shl = shl i16 %s, 15
  %slt = icmp slt i16 %shl, 0
  ret i1 %slt
}

; assume(trunc.nuw.i1(x)); slt(shl(x,1),0) => false
; CHECK-LABEL: @conditions_11(
; CHECK: ret i1 false
define i1 @conditions_11(i8 %x) {
  %trunc = trunc nuw i8 %x to i1
  call void @llvm.assume(i1 %trunc)
  %shl = shl i8 %x, 1
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(not(trunc.i1(x))); slt(shl(x,7),0) => false
; CHECK-LABEL: @conditions_12(
; CHECK: ret i1 false
define i1 @conditions_12(i8 %x) {
  %trunc = trunc i8 %x to i1
  %not = xor i1 %trunc, true
  call void @llvm.assume(i1 %not)
  %shl = shl i8 %x, 7
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(or(eq(x,4),eq(x,6))); slt(shl(x,5),0) => true
; CHECK-LABEL: @conditions_13(
; CHECK: ret i1 true
define i1 @conditions_13(i8 %x) {
  %eq = icmp eq i8 %x, 4
  %eq2 = icmp eq i8 %x, 6
  %or = or i1 %eq, %eq2
  call void @llvm.assume(i1 %or)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; assume(or(eq(x,4),c)); slt(shl(x,5),0) stays
; CHECK-LABEL: @conditions_14(
; CHECK: ret i1 %slt
define i1 @conditions_14(i8 %x, i1 %c) {
  %eq = icmp eq i8 %x, 4
  %or = or i1 %eq, %c
  call void @llvm.assume(i1 %or)
  %shl = shl i8 %x, 5
  %slt = icmp slt i8 %shl, 0
  ret i1 %slt
}

; ashr(trunc.i8(sext.i16(c)),y) => trunc.i8(sext.i16(c))
; CHECK-LABEL: @sign_bits_1(
; CHECK: ret i8 %trunc{{$}}
define i8 @sign_bits_1(i1 %c, i8 %y) {
  %sext = sext i1 %c to i16
  %trunc = trunc i16 %sext to i8
  %ashr = ashr i8 %trunc, %y
  ret i8 %ashr
}

; ashr(sdiv(ashr(x,6),2),y) => sdiv(ashr(x,6),2)
; CHECK-LABEL: @sign_bits_2(
; CHECK: ret i8 %sdiv{{$}}
define i8 @sign_bits_2(i8 %x, i8 %y) {
  %ashr = ashr i8 %x, 6
  %sdiv = sdiv i8 %ashr, 2
  %ashr2 = ashr i8 %sdiv, %y
  ret i8 %ashr2
}

; ashr(srem(x,2),y) stays
; CHECK-LABEL: @sign_bits_3(
; CHECK: ret i8 %ashr
define i8 @sign_bits_3(i8 %x, i8 %y) {
  %srem = srem i8 %x, 2
  %ashr = ashr i8 %srem, %y
  ret i8 %ashr
}

; ashr(srem(sext.i8(c),z),y) => srem(sext.i8(c),z)
; CHECK-LABEL: @sign_bits_4(
; CHECK: ret i8 %srem{{$}}
define i8 @sign_bits_4(i1 %c, i8 %z, i8 %y) {
  %sext = sext i1 %c to i8
  %srem = srem i8 %sext, %z
  %ashr = ashr i8 %srem, %y
  ret i8 %ashr
}

; ashr(xor(sext.i8(c),ashr(x,7)),y) => xor(sext.i8(c),ashr(x,7))
; CHECK-LABEL: @sign_bits_5(
; CHECK: ret i8 %xor{{$}}
define i8 @sign_bits_5(i1 %c, i8 %x, i8 %y) {
  %sext = sext i1 %c to i8
  %ashr = ashr i8 %x, 7
  %xor = xor i8 %sext, %ashr
  %ashr2 = ashr i8 %xor, %y
  ret i8 %ashr2
}

; ashr(add(and(x,1),-1),y) => add(and(x,1),-1)
; CHECK-LABEL: @sign_bits_6(
; CHECK: ret i8 %add{{$}}
define i8 @sign_bits_6(i8 %x, i8 %y) {
  %and = and i8 %x, 1
  %add = add i8 %and, -1
  %ashr = ashr i8 %add, %y
  ret i8 %ashr
}

; ashr(neg(and(x,3)),y) stays
; CHECK-LABEL: @sign_bits_7(
; CHECK: ret i8 %ashr
define i8 @sign_bits_7(i8 %x, i8 %y) {
  %and = and i8 %x, 3
  %neg = sub i8 0, %and
  %ashr = ashr i8 %neg, %y
  ret i8 %ashr
}

; ashr(add(sext.i8(c),sext.i8(d)),y) stays
; CHECK-LABEL: @sign_bits_8(
; CHECK: ret i8 %ashr
define i8 @sign_bits_8(i1 %c, i1 %d, i8 %y) {
  %sext = sext i1 %c to i8
  %sext2 = sext i1 %d to i8
  %add = add i8 %sext, %sext2
  %ashr = ashr i8 %add, %y
  ret i8 %ashr
}

; ashr(ashr(mul(ashr(x,6),ashr(z,6)),3),y) => ashr(mul(ashr(x,6),ashr(z,6)),3)
; CHECK-LABEL: @sign_bits_9(
; CHECK: ret i8 %ashr3{{$}}
define i8 @sign_bits_9(i8 %x, i8 %z, i8 %y) {
  %ashr = ashr i8 %x, 6
  %ashr2 = ashr i8 %z, 6
  %mul = mul i8 %ashr, %ashr2
  %ashr3 = ashr i8 %mul, 3
  %ashr4 = ashr i8 %ashr3, %y
  ret i8 %ashr4
}

; ashr(ashr(shl(zext.i16(ashr(x,7)),8),8),t) => ashr(shl(zext.i16(ashr(x,7)),8),8)
; CHECK-LABEL: @sign_bits_10(
; CHECK: ret i16 %ashr2{{$}}
define i16 @sign_bits_10(i8 %x, i16 %t) {
  %ashr = ashr i8 %x, 7
  %zext = zext i8 %ashr to i16
  %shl = shl i16 %zext, 8
  %ashr2 = ashr i16 %shl, 8
  %ashr3 = ashr i16 %ashr2, %t
  ret i16 %ashr3
}

; ashr(select(c,sext.i8(d),-1),y) => select(c,sext.i8(d),-1)
; CHECK-LABEL: @sign_bits_11(
; CHECK: ret i8 %select{{$}}
define i8 @sign_bits_11(i1 %d, i1 %c, i8 %y) {
  %sext = sext i1 %d to i8
  %select = select i1 %c, i8 %sext, i8 -1
  %ashr = ashr i8 %select, %y
  ret i8 %ashr
}

; ashr(smin(smax(x,-1),0),y) => @smin(@smax(x,-1),0)
; CHECK-LABEL: @sign_bits_12(
; CHECK: ret i8 %smin{{$}}
define i8 @sign_bits_12(i8 %x, i8 %y) {
  %smax = call i8 @llvm.smax(i8 %x, i8 -1)
  %smin = call i8 @llvm.smin(i8 %smax, i8 0)
  %ashr = ashr i8 %smin, %y
  ret i8 %ashr
}

; ashr(abs(sext.i8(c),false),y) stays
; CHECK-LABEL: @sign_bits_13(
; CHECK: ret i8 %ashr
define i8 @sign_bits_13(i1 %c, i8 %y) {
  %sext = sext i1 %c to i8
  %abs = call i8 @llvm.abs(i8 %sext, i1 false)
  %ashr = ashr i8 %abs, %y
  ret i8 %ashr
}

; ashr(shuffle(sext.v2i8(m),<0,-1>,<0,3>),v) => shuffle(sext.v2i8(m),<0,-1>,<0,3>)
; CHECK-LABEL: @sign_bits_14(
; CHECK: ret <2 x i8> %shuffle{{$}}
define <2 x i8> @sign_bits_14(<2 x i1> %m, <2 x i8> %v) {
  %sext = sext <2 x i1> %m to <2 x i8>
  %shuffle = shufflevector <2 x i8> %sext, <2 x i8> <i8 0, i8 -1>, <2 x i32> <i32 0, i32 3>
  %ashr = ashr <2 x i8> %shuffle, %v
  ret <2 x i8> %ashr
}

; ashr(bitcast.v2i8(sext.i16(c)),v) => bitcast.v2i8(sext.i16(c))
; CHECK-LABEL: @sign_bits_15(
; CHECK: ret <2 x i8> %bitcast{{$}}
define <2 x i8> @sign_bits_15(i1 %c, <2 x i8> %v) {
  %sext = sext i1 %c to i16
  %bitcast = bitcast i16 %sext to <2 x i8>
  %ashr = ashr <2 x i8> %bitcast, %v
  ret <2 x i8> %ashr
}
