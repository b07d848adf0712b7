; Integer arithmetic.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; add(x,undef) => undef
; CHECK-LABEL: @add_1(
; CHECK: ret i8 undef
define i8 @add_1(i8 %x) {
  %add = add i8 %x, undef
  ret i8 %add
}

; add.nuw(x,-1) => -1
; CHECK-LABEL: @add_2(
; CHECK: ret i8 -1{{$}}
define i8 @add_2(i8 %x) {
  %add = add nuw i8 %x, -1
  ret i8 %add
}

; add(x,-1) stays
; CHECK-LABEL: @add_3(
; CHECK: ret i8 %add
define i8 @add_3(i8 %x) {
  %add = add i8 %x, -1
  ret i8 %add
}

; add(0,x) => x
; CHECK-LABEL: @add_4(
; CHECK: ret i8 %x{{$}}
define i8 @add_4(i8 %x) {
  %add = add i8 0, %x
  ret i8 %add
}

; add(neg(x),x) => 0
; CHECK-LABEL: @add_5(
; CHECK: ret i8 0{{$}}
define i8 @add_5(i8 %x) {
  %neg = sub i8 0, %x
  %add = add i8 %neg, %x
  ret i8 %add
}

; add(sub(x,y),sub(y,x)) => 0
; CHECK-LABEL: @add_6(
; CHECK: ret i8 0{{$}}
define i8 @add_6(i8 %x, i8 %y) {
  %sub = sub i8 %x, %y
  %sub2 = sub i8 %y, %x
  %add = add i8 %sub, %sub2
  ret i8 %add
}

; add(x,not(x)) => -1
; CHECK-LABEL: @add_7(
; CHECK: ret i8 -1{{$}}
define i8 @add_7(i8 %x) {
  %not = xor i8 %x, -1
  %add = add i8 %x, %not
  ret i8 %add
}

; add(y,sub(x,y)) => x
; CHECK-LABEL: @add_8(
; CHECK: ret i8 %x{{$}}
define i8 @add_8(i8 %x, i8 %y) {
  %sub = sub i8 %x, %y
  %add = add i8 %y, %sub
  ret i8 %add
}

; add(y,sub(y,x)) stays
; CHECK-LABEL: @add_9(
; CHECK: ret i8 %add
define i8 @add_9(i8 %y, i8 %x) {
  %sub = sub i8 %y, %x
  %add = add i8 %y, %sub
  ret i8 %add
}

; add.nsw(xor(x,-128),-128) => x
; CHECK-LABEL: @add_10(
; CHECK: ret i8 %x{{$}}
define i8 @add_10(i8 %x) {
  %xor = xor i8 %x, -128
  %add = add nsw i8 %xor, -128
  ret i8 %add
}

; add(c,c) => false
; CHECK-LABEL: @add_11(
; CHECK: ret i1 false
define i1 @add_11(i1 %c) {
  %add = add i1 %c, %c
  ret i1 %add
}

; add(add(x,3),-3) => x
; CHECK-LABEL: @add_12(
; CHECK: ret i8 %x{{$}}
define i8 @add_12(i8 %x) {
  %add = add i8 %x, 3
  %add2 = add i8 %add, -3
  ret i8 %add2
}

; add(x,poison) => poison
; CHECK-LABEL: @add_13(
; CHECK: ret i8 poison
define i8 @add_13(i8 %x) {
  %add = add i8 %x, poison
  ret i8 %add
}

; sub(undef,x) => undef
; CHECK-LABEL: @sub_1(
; CHECK: ret i8 undef
define i8 @sub_1(i8 %x) {
  %sub = sub i8 undef, %x
  ret i8 %sub
}

; sub(x,0) => x
; CHECK-LABEL: @sub_2(
; CHECK: ret i8 %x{{$}}
define i8 @sub_2(i8 %x) {
  %sub = sub i8 %x, 0
  ret i8 %sub
}

; sub(x,x) => 0
; CHECK-LABEL: @sub_3(
; CHECK: ret i8 0{{$}}
define i8 @sub_3(i8 %x) {
  %sub = sub i8 %x, %x
  ret i8 %sub
}

; neg.nuw(x) => 0
; CHECK-LABEL: @sub_4(
; CHECK: ret i8 0{{$}}
define i8 @sub_4(i8 %x) {
  %neg = sub nuw i8 0, %x
  ret i8 %neg
}

; neg(and(x,-128)) => and(x,-128)
; CHECK-LABEL: @sub_5(
; CHECK: ret i8 %and{{$}}
define i8 @sub_5(i8 %x) {
  %and = and i8 %x, -128
  %neg = sub i8 0, %and
  ret i8 %neg
}

; neg.nsw(and(x,-128)) => 0
; CHECK-LABEL: @sub_6(
; CHECK: ret i8 0{{$}}
define i8 @sub_6(i8 %x) {
  %and = and i8 %x, -128
  %neg = sub nsw i8 0, %and
  ret i8 %neg
}

; neg(and(x,-64)) stays
; CHECK-LABEL: @sub_7(
; CHECK: ret i8 %neg
define i8 @sub_7(i8 %x) {
  %and = and i8 %x, -64
  %neg = sub i8 0, %and
  ret i8 %neg
}

; sub.nuw(15,xor(x,15)) => x
; CHECK-LABEL: @sub_8(
; CHECK: ret i8 %x{{$}}
define i8 @sub_8(i8 %x) {
  %xor = xor i8 %x, 15
  %sub = sub nuw i8 15, %xor
  ret i8 %sub
}

; sub(15,xor(x,15)) stays
; CHECK-LABEL: @sub_9(
; CHECK: ret i8 %sub
define i8 @sub_9(i8 %x) {
  %xor = xor i8 %x, 15
  %sub = sub i8 15, %xor
  ret i8 %sub
}

; sub(add(x,y),y) => x
; CHECK-LABEL: @sub_10(
; CHECK: ret i8 %x{{$}}
define i8 @sub_10(i8 %x, i8 %y) {
  %add = add i8 %x, %y
  %sub = sub i8 %add, %y
  ret i8 %sub
}

; sub(x,add(x,3)) => -3
; CHECK-LABEL: @sub_11(
; CHECK: ret i8 -3{{$}}
define i8 @sub_11(i8 %x) {
  %add = add i8 %x, 3
  %sub = sub i8 %x, %add
  ret i8 %sub
}

; sub(x,sub(x,y)) => y
; CHECK-LABEL: @sub_12(
; CHECK: ret i8 %y{{$}}
define i8 @sub_12(i8 %x, i8 %y) {
  %sub = sub i8 %x, %y
  %sub2 = sub i8 %x, %sub
  ret i8 %sub2
}

; sub(trunc.i8(add(s,5)),trunc.i8(s)) => 5
; CHECK-LABEL: @sub_13(
; CHECK: ret i8 5{{$}}
define i8 @sub_13(i16 %s) {
  %add = add i16 %s, 5
  %trunc = trunc i16 %add to i8
  %trunc2 = trunc i16 %s to i8
  %sub = sub i8 %trunc, %trunc2
  ret i8 %sub
}

; sub(ptrtoint.i64(gep(p,9)),ptrtoint.i64(gep(p,2))) => 7
; CHECK-LABEL: @sub_14(
; CHECK: ret i64 7{{$}}
define i64 @sub_14(ptr %p) {
  %gep = getelementptr i8, ptr %p, i64 9
  %ptrtoint = ptrtoint ptr %gep to i64
  %gep2 = getelementptr i8, ptr %p, i64 2
  %ptrtoint2 = ptrtoint ptr %gep2 to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  ret i64 %sub
}

; sub(ptrtoint.i128(gep(p,9)),ptrtoint.i128(p)) stays
; The address may wrap, which a wider integer shows.
; CHECK-LABEL: @sub_15(
; CHECK: ret i128 %sub
define i128 @sub_15(ptr %p) {
  %gep = getelementptr i8, ptr %p, i64 9
  %ptrtoint = ptrtoint ptr %gep to i128
  %ptrtoint2 = ptrtoint ptr %p to i128
  %sub = sub i128 %ptrtoint, %ptrtoint2
  ret i128 %sub
}

; sub(ptrtoint.i64(gep(p,9)),ptrtoint.i64(q)) stays
; CHECK-LABEL: @sub_16(
; CHECK: ret i64 %sub
define i64 @sub_16(ptr %p, ptr %q) {
  %gep = getelementptr i8, ptr %p, i64 9
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr %q to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  ret i64 %sub
}

; if eq(x,y); sub(x,y) => 0
; CHECK-LABEL: @sub_17(
; CHECK: then:
; CHECK: ret i8 0{{$}}
; CHECK: else:
define i8 @sub_17(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %then, label %else
then:
  %sub = sub i8 %x, %y
  ret i8 %sub
else:
  ret i8 poison
}

; if ne(x,y); sub(x,y) stays
; CHECK-LABEL: @sub_18(
; CHECK: ret i8 %sub
define i8 @sub_18(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, %y
  br i1 %ne, label %then, label %else
then:
  %sub = sub i8 %x, %y
  ret i8 %sub
else:
  ret i8 poison
}

; mul(x,undef) => 0
; CHECK-LABEL: @mul_1(
; CHECK: ret i8 0{{$}}
define i8 @mul_1(i8 %x) {
  %mul = mul i8 %x, undef
  ret i8 %mul
}

; mul(x,1) => x
; CHECK-LABEL: @mul_2(
; CHECK: ret i8 %x{{$}}
define i8 @mul_2(i8 %x) {
  %mul = mul i8 %x, 1
  ret i8 %mul
}

; mul.nsw(c,d) => false
; CHECK-LABEL: @mul_3(
; CHECK: ret i1 false
define i1 @mul_3(i1 %c, i1 %d) {
  %mul = mul nsw i1 %c, %d
  ret i1 %mul
}

; mul(udiv.exact(x,y),y) => x
; CHECK-LABEL: @mul_4(
; CHECK: ret i8 %x{{$}}
define i8 @mul_4(i8 %x, i8 %y) {
  %udiv = udiv exact i8 %x, %y
  %mul = mul i8 %udiv, %y
  ret i8 %mul
}

; mul(udiv(x,y),y) stays
; CHECK-LABEL: @mul_5(
; CHECK: ret i8 %mul
define i8 @mul_5(i8 %x, i8 %y) {
  %udiv = udiv i8 %x, %y
  %mul = mul i8 %udiv, %y
  ret i8 %mul
}

; mul(c,c) => c
; CHECK-LABEL: @mul_6(
; CHECK: ret i1 %c{{$}}
define i1 @mul_6(i1 %c) {
  %mul = mul i1 %c, %c
  ret i1 %mul
}

; mul(select(c,0,poison),x) => 0
; CHECK-LABEL: @mul_7(
; CHECK: ret i8 0{{$}}
define i8 @mul_7(i1 %c, i8 %x) {
  %select = select i1 %c, i8 0, i8 poison
  %mul = mul i8 %select, %x
  ret i8 %mul
}

; udiv(x,0) => poison
; CHECK-LABEL: @divide_1(
; CHECK: ret i8 poison
define i8 @divide_1(i8 %x) {
  %udiv = udiv i8 %x, 0
  ret i8 %udiv
}

; udiv(undef,x) => 0
; CHECK-LABEL: @divide_2(
; CHECK: ret i8 0{{$}}
define i8 @divide_2(i8 %x) {
  %udiv = udiv i8 undef, %x
  ret i8 %udiv
}

; sdiv(x,x) => 1
; CHECK-LABEL: @divide_3(
; CHECK: ret i8 1{{$}}
define i8 @divide_3(i8 %x) {
  %sdiv = sdiv i8 %x, %x
  ret i8 %sdiv
}

; urem(x,x) => 0
; CHECK-LABEL: @divide_4(
; CHECK: ret i8 0{{$}}
define i8 @divide_4(i8 %x) {
  %urem = urem i8 %x, %x
  ret i8 %urem
}

; udiv(x,and(y,1)) => x
; CHECK-LABEL: @divide_5(
; CHECK: ret i8 %x{{$}}
define i8 @divide_5(i8 %y, i8 %x) {
  %and = and i8 %y, 1
  %udiv = udiv i8 %x, %and
  ret i8 %udiv
}

; udiv(x,and(y,3)) stays
; CHECK-LABEL: @divide_6(
; CHECK: ret i8 %udiv
define i8 @divide_6(i8 %y, i8 %x) {
  %and = and i8 %y, 3
  %udiv = udiv i8 %x, %and
  ret i8 %udiv
}

; urem(x,and(shl(y,4),15)) => poison
; CHECK-LABEL: @divide_7(
; CHECK: ret i8 poison
define i8 @divide_7(i8 %y, i8 %x) {
  %shl = shl i8 %y, 4
  %and = and i8 %shl, 15
  %urem = urem i8 %x, %and
  ret i8 %urem
}

; udiv(mul.nuw(x,y),y) => x
; CHECK-LABEL: @divide_8(
; CHECK: ret i8 %x{{$}}
define i8 @divide_8(i8 %x, i8 %y) {
  %mul = mul nuw i8 %x, %y
  %udiv = udiv i8 %mul, %y
  ret i8 %udiv
}

; sdiv(mul.nuw(x,y),y) stays
; CHECK-LABEL: @divide_9(
; CHECK: ret i8 %sdiv
define i8 @divide_9(i8 %x, i8 %y) {
  %mul = mul nuw i8 %x, %y
  %sdiv = sdiv i8 %mul, %y
  ret i8 %sdiv
}

; srem(mul(sdiv(x,y),y),y) => 0
; CHECK-LABEL: @divide_10(
; CHECK: ret i8 0{{$}}
define i8 @divide_10(i8 %x, i8 %y) {
  %sdiv = sdiv i8 %x, %y
  %mul = mul i8 %sdiv, %y
  %srem = srem i8 %mul, %y
  ret i8 %srem
}

; udiv(and(x,7),8) => 0
; CHECK-LABEL: @divide_11(
; CHECK: ret i8 0{{$}}
define i8 @divide_11(i8 %x) {
  %and = and i8 %x, 7
  %udiv = udiv i8 %and, 8
  ret i8 %udiv
}

; urem(and(x,7),8) => and(x,7)
; CHECK-LABEL: @divide_12(
; CHECK: ret i8 %and{{$}}
define i8 @divide_12(i8 %x) {
  %and = and i8 %x, 7
  %urem = urem i8 %and, 8
  ret i8 %urem
}

; urem(and(x,15),8) stays
; CHECK-LABEL: @divide_13(
; CHECK: ret i8 %urem
define i8 @divide_13(i8 %x) {
  %and = and i8 %x, 15
  %urem = urem i8 %and, 8
  ret i8 %urem
}

; srem(srem(x,y),y) => srem(x,y)
; CHECK-LABEL: @divide_14(
; CHECK: ret i8 %srem{{$}}
define i8 @divide_14(i8 %x, i8 %y) {
  %srem = srem i8 %x, %y
  %srem2 = srem i8 %srem, %y
  ret i8 %srem2
}

; sdiv(3,or(and(y,63),8)) stays
; CHECK-LABEL: @divide_15(
; CHECK: ret i8 %sdiv
define i8 @divide_15(i8 %y) {
  %and = and i8 %y, 63
  %or = or i8 %and, 8
  %sdiv = sdiv i8 3, %or
  ret i8 %sdiv
}

; sdiv(3,smax(y,4)) => 0
; CHECK-LABEL: @divide_16(
; CHECK: ret i8 0{{$}}
define i8 @divide_16(i8 %y) {
  %smax = call i8 @llvm.smax(i8 %y, i8 4)
  %sdiv = sdiv i8 3, %smax
  ret i8 %sdiv
}

; sdiv(3,smax(y,3)) stays
; CHECK-LABEL: @divide_17(
; CHECK: ret i8 %sdiv
define i8 @divide_17(i8 %y) {
  %smax = call i8 @llvm.smax(i8 %y, i8 3)
  %sdiv = sdiv i8 3, %smax
  ret i8 %sdiv
}

; sdiv(and(x,7),-128) => 0
; CHECK-LABEL: @divide_18(
; CHECK: ret i8 0{{$}}
define i8 @divide_18(i8 %x) {
  %and = and i8 %x, 7
  %sdiv = sdiv i8 %and, -128
  ret i8 %sdiv
}

; sdiv(srem(x,5),5) => 0
; CHECK-LABEL: @divide_19(
; CHECK: ret i8 0{{$}}
define i8 @divide_19(i8 %x) {
  %srem = srem i8 %x, 5
  %sdiv = sdiv i8 %srem, 5
  ret i8 %sdiv
}

; sdiv(srem(x,6),-5) stays
; CHECK-LABEL: @divide_20(
; CHECK: ret i8 %sdiv
define i8 @divide_20(i8 %x) {
  %srem = srem i8 %x, 6
  %sdiv = sdiv i8 %srem, -5
  ret i8 %sdiv
}

; sdiv(neg.nsw(x),x) => -1
; CHECK-LABEL: @divide_21(
; CHECK: ret i8 -1{{$}}
define i8 @divide_21(i8 %x) {
  %neg = sub nsw i8 0, %x
  %sdiv = sdiv i8 %neg, %x
  ret i8 %sdiv
}

; sdiv(neg(x),x) stays
; The least value is its own negation.
; CHECK-LABEL: @divide_22(
; CHECK: ret i8 %sdiv
define i8 @divide_22(i8 %x) {
  %neg = sub i8 0, %x
  %sdiv = sdiv i8 %neg, %x
  ret i8 %sdiv
}

; udiv.exact(or(x,1),2) => poison
; CHECK-LABEL: @divide_23(
; CHECK: ret i8 poison
define i8 @divide_23(i8 %x) {
  %or = or i8 %x, 1
  %udiv = udiv exact i8 %or, 2
  ret i8 %udiv
}

; udiv.exact(mul.nsw(x,3),3) => x
; CHECK-LABEL: @divide_24(
; CHECK: ret i8 %x{{$}}
define i8 @divide_24(i8 %x) {
  %mul = mul nsw i8 %x, 3
  %udiv = udiv exact i8 %mul, 3
  ret i8 %udiv
}

; udiv.exact(mul.nsw(x,4),4) stays
; CHECK-LABEL: @divide_25(
; CHECK: ret i8 %udiv
define i8 @divide_25(i8 %x) {
  %mul = mul nsw i8 %x, 4
  %udiv = udiv exact i8 %mul, 4
  ret i8 %udiv
}

; urem(shl.nuw(y,x),y) => 0
; CHECK-LABEL: @divide_26(
; CHECK: ret i8 0{{$}}
define i8 @divide_26(i8 %y, i8 %x) {
  %shl = shl nuw i8 %y, %x
  %urem = urem i8 %shl, %y
  ret i8 %urem
}

; srem(mul.nsw(x,12),-4) => 0
; CHECK-LABEL: @divide_27(
; CHECK: ret i8 0{{$}}
define i8 @divide_27(i8 %x) {
  %mul = mul nsw i8 %x, 12
  %srem = srem i8 %mul, -4
  ret i8 %srem
}

; urem(mul.nuw(x,12),8) stays
; CHECK-LABEL: @divide_28(
; CHECK: ret i8 %urem
define i8 @divide_28(i8 %x) {
  %mul = mul nuw i8 %x, 12
  %urem = urem i8 %mul, 8
  ret i8 %urem
}

; srem(x,sext.i8(c)) => 0
; CHECK-LABEL: @divide_29(
; CHECK: ret i8 0{{$}}
define i8 @divide_29(i1 %c, i8 %x) {
  %sext = sext i1 %c to i8
  %srem = srem i8 %x, %sext
  ret i8 %srem
}

; srem(x,neg(x)) => 0
; CHECK-LABEL: @divide_30(
; CHECK: ret i8 0{{$}}
define i8 @divide_30(i8 %x) {
  %neg = sub i8 0, %x
  %srem = srem i8 %x, %neg
  ret i8 %srem
}

; urem(x,neg(x)) stays
; CHECK-LABEL: @divide_31(
; CHECK: ret i8 %urem
define i8 @divide_31(i8 %x) {
  %neg = sub i8 0, %x
  %urem = urem i8 %x, %neg
  ret i8 %urem
}

; if eq(x,y); udiv(x,y) => 1
; CHECK-LABEL: @divide_32(
; CHECK: then:
; CHECK: ret i8 1{{$}}
; CHECK: else:
define i8 @divide_32(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %then, label %else
then:
  %udiv = udiv i8 %x, %y
  ret i8 %udiv
else:
  ret i8 poison
}

; shl(0,x) => 0
; CHECK-LABEL: @shift_1(
; CHECK: ret i8 0{{$}}
define i8 @shift_1(i8 %x) {
  %shl = shl i8 0, %x
  ret i8 %shl
}

; lshr(x,sext.i8(c)) => x
; CHECK-LABEL: @shift_2(
; CHECK: ret i8 %x{{$}}
define i8 @shift_2(i1 %c, i8 %x) {
  %sext = sext i1 %c to i8
  %lshr = lshr i8 %x, %sext
  ret i8 %lshr
}

; shl(x,8) => poison
; CHECK-LABEL: @shift_3(
; CHECK: ret i8 poison
define i8 @shift_3(i8 %x) {
  %shl = shl i8 %x, 8
  ret i8 %shl
}

; shl(u,<8,undef>) => poison
; CHECK-LABEL: @shift_4(
; CHECK: ret <2 x i8> poison
define <2 x i8> @shift_4(<2 x i8> %u) {
  %shl = shl <2 x i8> %u, <i8 8, i8 undef>
  ret <2 x i8> %shl
}

; shl(u,<8,1>) stays
; CHECK-LABEL: @shift_5(
; CHECK: ret <2 x i8> %shl
define <2 x i8> @shift_5(<2 x i8> %u) {
  %shl = shl <2 x i8> %u, <i8 8, i8 1>
  ret <2 x i8> %shl
}

; ashr(x,or(y,8)) => poison
; CHECK-LABEL: @shift_6(
; CHECK: ret i8 poison
define i8 @shift_6(i8 %y, i8 %x) {
  %or = or i8 %y, 8
  %ashr = ashr i8 %x, %or
  ret i8 %ashr
}

; shl(x,shl(y,3)) => x
; CHECK-LABEL: @shift_7(
; CHECK: ret i8 %x{{$}}
define i8 @shift_7(i8 %y, i8 %x) {
  %shl = shl i8 %y, 3
  %shl2 = shl i8 %x, %shl
  ret i8 %shl2
}

; shl(x,shl(y,2)) stays
; CHECK-LABEL: @shift_8(
; CHECK: ret i8 %shl2
define i8 @shift_8(i8 %y, i8 %x) {
  %shl = shl i8 %y, 2
  %shl2 = shl i8 %x, %shl
  ret i8 %shl2
}

; shl.nsw(or(and(x,63),32),2) => poison
; CHECK-LABEL: @shift_9(
; CHECK: ret i8 poison
define i8 @shift_9(i8 %x) {
  %and = and i8 %x, 63
  %or = or i8 %and, 32
  %shl = shl nsw i8 %or, 2
  ret i8 %shl
}

; shl(undef,x) => 0
; CHECK-LABEL: @shift_10(
; CHECK: ret i8 0{{$}}
define i8 @shift_10(i8 %x) {
  %shl = shl i8 undef, %x
  ret i8 %shl
}

; shl.nuw(undef,x) => undef
; CHECK-LABEL: @shift_11(
; CHECK: ret i8 undef
define i8 @shift_11(i8 %x) {
  %shl = shl nuw i8 undef, %x
  ret i8 %shl
}

; shl(lshr.exact(x,y),y) => x
; CHECK-LABEL: @shift_12(
; CHECK: ret i8 %x{{$}}
define i8 @shift_12(i8 %x, i8 %y) {
  %lshr = lshr exact i8 %x, %y
  %shl = shl i8 %lshr, %y
  ret i8 %shl
}

; shl(lshr(x,y),y) stays
; CHECK-LABEL: @shift_13(
; CHECK: ret i8 %shl
define i8 @shift_13(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, %y
  %shl = shl i8 %lshr, %y
  ret i8 %shl
}

; shl.nuw(-3,x) => -3
; CHECK-LABEL: @shift_14(
; CHECK: ret i8 -3{{$}}
define i8 @shift_14(i8 %x) {
  %shl = shl nuw i8 -3, %x
  ret i8 %shl
}

; shl.nuw.nsw(x,7) => 0
; CHECK-LABEL: @shift_15(
; CHECK: ret i8 0{{$}}
define i8 @shift_15(i8 %x) {
  %shl = shl nuw nsw i8 %x, 7
  ret i8 %shl
}

; lshr(x,x) => 0
; CHECK-LABEL: @shift_16(
; CHECK: ret i8 0{{$}}
define i8 @shift_16(i8 %x) {
  %lshr = lshr i8 %x, %x
  ret i8 %lshr
}

; lshr.exact(or(x,1),y) => or(x,1)
; CHECK-LABEL: @shift_17(
; CHECK: ret i8 %or{{$}}
define i8 @shift_17(i8 %x, i8 %y) {
  %or = or i8 %x, 1
  %lshr = lshr exact i8 %or, %y
  ret i8 %lshr
}

; lshr(shl.nuw(x,y),y) => x
; CHECK-LABEL: @shift_18(
; CHECK: ret i8 %x{{$}}
define i8 @shift_18(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, %y
  %lshr = lshr i8 %shl, %y
  ret i8 %lshr
}

; ashr(shl.nuw(x,y),y) stays
; CHECK-LABEL: @shift_19(
; CHECK: ret i8 %ashr
define i8 @shift_19(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, %y
  %ashr = ashr i8 %shl, %y
  ret i8 %ashr
}

; ashr(shl.nsw(x,y),y) => x
; CHECK-LABEL: @shift_20(
; CHECK: ret i8 %x{{$}}
define i8 @shift_20(i8 %x, i8 %y) {
  %shl = shl nsw i8 %x, %y
  %ashr = ashr i8 %shl, %y
  ret i8 %ashr
}

; ashr(shl(-1,y),y) => -1
; CHECK-LABEL: @shift_21(
; CHECK: ret i8 -1{{$}}
define i8 @shift_21(i8 %y) {
  %shl = shl i8 -1, %y
  %ashr = ashr i8 %shl, %y
  ret i8 %ashr
}

; ashr(-1,x) => -1
; CHECK-LABEL: @shift_22(
; CHECK: ret i8 -1{{$}}
define i8 @shift_22(i8 %x) {
  %ashr = ashr i8 -1, %x
  ret i8 %ashr
}

; ashr(sext.i8(c),x) => sext.i8(c)
; CHECK-LABEL: @shift_23(
; CHECK: ret i8 %sext{{$}}
define i8 @shift_23(i1 %c, i8 %x) {
  %sext = sext i1 %c to i8
  %ashr = ashr i8 %sext, %x
  ret i8 %ashr
}

; lshr(or(shl.nuw(x,4),and(y,15)),4) => x
; CHECK-LABEL: @shift_24(
; CHECK: ret i8 %x{{$}}
define i8 @shift_24(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, 4
  %and = and i8 %y, 15
  %or = or i8 %shl, %and
  %lshr = lshr i8 %or, 4
  ret i8 %lshr
}

; lshr(or(shl.nuw(x,4),and(y,31)),4) stays
; CHECK-LABEL: @shift_25(
; CHECK: ret i8 %lshr
define i8 @shift_25(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, 4
  %and = and i8 %y, 31
  %or = or i8 %shl, %and
  %lshr = lshr i8 %or, 4
  ret i8 %lshr
}
