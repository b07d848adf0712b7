; Which bits of an operand each operation reads. "trunc.i1" reads the lowest bit, and "lshr(v,7)" the highest.
; A mask that keeps every demanded bit goes.
; RUN: opt -passes=bdce -S %s | FileCheck %s

; trunc.i8(mul(and(s,255),t))
; CHECK-LABEL: @bits_1(
; CHECK: mul i16 %s, %t
define i8 @bits_1(i16 %s, i16 %t) {
  %and = and i16 %s, 255
  %mul = mul i16 %and, %t
  %trunc = trunc i16 %mul to i8
  ret i8 %trunc
}

; trunc.i8(mul(and(s,127),t))
; CHECK-LABEL: @bits_2(
; CHECK: and i16 %s, 127
define i8 @bits_2(i16 %s, i16 %t) {
  %and = and i16 %s, 127
  %mul = mul i16 %and, %t
  %trunc = trunc i16 %mul to i8
  ret i8 %trunc
}

; lshr(add(and(x,-2),y),7)
; A carry may come from below.
; CHECK-LABEL: @bits_3(
; CHECK: and i8 %x, -2
define i8 @bits_3(i8 %x, i8 %y) {
  %and = and i8 %x, -2
  %add = add i8 %and, %y
  %lshr = lshr i8 %add, 7
  ret i8 %lshr
}

; trunc.i8(add.nsw(xor(s,256),t))
; CHECK-LABEL: @bits_4(
; CHECK: add i16 %s, %t
define i8 @bits_4(i16 %s, i16 %t) {
  %xor = xor i16 %s, 256
  %add = add nsw i16 %xor, %t
  %trunc = trunc i16 %add to i8
  ret i8 %trunc
}

; lshr(sext.i16(and(x,-128)),8)
; CHECK-LABEL: @bits_5(
; CHECK: sext i8 %x to i16
define i16 @bits_5(i8 %x) {
  %and = and i8 %x, -128
  %sext = sext i8 %and to i16
  %lshr = lshr i16 %sext, 8
  ret i16 %lshr
}

; trunc.i8(xor(sext.i16(x),s))
; CHECK-LABEL: @bits_6(
; CHECK: zext i8 %x to i16
define i8 @bits_6(i8 %x, i16 %s) {
  %sext = sext i8 %x to i16
  %xor = xor i16 %sext, %s
  %trunc = trunc i16 %xor to i8
  ret i8 %trunc
}

; trunc.i1(select(c,and(x,1),y))
; CHECK-LABEL: @bits_7(
; CHECK: select i1 %c, i8 %x, i8 %y
define i1 @bits_7(i8 %x, i1 %c, i8 %y) {
  %and = and i8 %x, 1
  %select = select i1 %c, i8 %and, i8 %y
  %trunc = trunc i8 %select to i1
  ret i1 %trunc
}

; trunc.i1(extract(insert(and(u,1),or(x,2),n),o))
; CHECK-LABEL: @bits_8(
; CHECK: insertelement <2 x i8> %u, i8 %x
define i1 @bits_8(<2 x i8> %u, i8 %x, i32 %n, i32 %o) {
  %and = and <2 x i8> %u, splat (i8 1)
  %or = or i8 %x, 2
  %insert = insertelement <2 x i8> %and, i8 %or, i32 %n
  %extract = extractelement <2 x i8> %insert, i32 %o
  %trunc = trunc i8 %extract to i1
  ret i1 %trunc
}

; and(mul(x,y),0)
; CHECK-LABEL: @bits_9(
; CHECK-NOT: mul
; CHECK: and i8 0, 0
define i8 @bits_9(i8 %x, i8 %y) {
  %mul = mul i8 %x, %y
  %and = and i8 %mul, 0
  ret i8 %and
}

; or(and(x,15),or(y,15))
; CHECK-LABEL: @bits_10(
; CHECK: and i8 0, 15
; CHECK: or i8 %y, 15
define i8 @bits_10(i8 %x, i8 %y) {
  %and = and i8 %x, 15
  %or = or i8 %y, 15
  %or2 = or i8 %and, %or
  ret i8 %or2
}

; lshr(shl(and(x,15),4),7)
; CHECK-LABEL: @shifts_1(
; CHECK: shl i8 %x, 4
define i8 @shifts_1(i8 %x) {
  %and = and i8 %x, 15
  %shl = shl i8 %and, 4
  %lshr = lshr i8 %shl, 7
  ret i8 %lshr
}

; shl.nuw(and(x,15),4)
; CHECK-LABEL: @shifts_2(
; CHECK: and i8 %x, 15
define i8 @shifts_2(i8 %x) {
  %and = and i8 %x, 15
  %shl = shl nuw i8 %and, 4
  ret i8 %shl
}

; shl.nsw(and(x,31),4)
; CHECK-LABEL: @shifts_3(
; CHECK: and i8 %x, 31
define i8 @shifts_3(i8 %x) {
  %and = and i8 %x, 31
  %shl = shl nsw i8 %and, 4
  ret i8 %shl
}

; lshr.exact(and(x,-16),4)
; CHECK-LABEL: @shifts_4(
; CHECK: and i8 %x, -16
define i8 @shifts_4(i8 %x) {
  %and = and i8 %x, -16
  %lshr = lshr exact i8 %and, 4
  ret i8 %lshr
}

; lshr(ashr(and(x,-128),y),7)
; CHECK-LABEL: @shifts_5(
; CHECK: ashr i8 %x, %y
define i8 @shifts_5(i8 %x, i8 %y) {
  %and = and i8 %x, -128
  %ashr = ashr i8 %and, %y
  %lshr = lshr i8 %ashr, 7
  ret i8 %lshr
}

; trunc.i1(lshr(and(x,15),and(y,3)))
; CHECK-LABEL: @shifts_6(
; CHECK: lshr i8 %x,
define i1 @shifts_6(i8 %x, i8 %y) {
  %and = and i8 %x, 15
  %and2 = and i8 %y, 3
  %lshr = lshr i8 %and, %and2
  %trunc = trunc i8 %lshr to i1
  ret i1 %trunc
}

; trunc.i1(lshr(and(x,7),and(y,3)))
; CHECK-LABEL: @shifts_7(
; CHECK: and i8 %x, 7
define i1 @shifts_7(i8 %x, i8 %y) {
  %and = and i8 %x, 7
  %and2 = and i8 %y, 3
  %lshr = lshr i8 %and, %and2
  %trunc = trunc i8 %lshr to i1
  ret i1 %trunc
}

; trunc.i8(bswap(and(s,-256)))
; CHECK-LABEL: @calls_1(
; CHECK: @llvm.bswap.i16(i16 %s)
define i8 @calls_1(i16 %s) {
  %and = and i16 %s, -256
  %bswap = call i16 @llvm.bswap(i16 %and)
  %trunc = trunc i16 %bswap to i8
  ret i8 %trunc
}

; trunc.i1(bitreverse(and(x,-128)))
; CHECK-LABEL: @calls_2(
; CHECK: @llvm.bitreverse.i8(i8 %x)
define i1 @calls_2(i8 %x) {
  %and = and i8 %x, -128
  %bitreverse = call i8 @llvm.bitreverse(i8 %and)
  %trunc = trunc i8 %bitreverse to i1
  ret i1 %trunc
}

; ctlz(xor(or(x,16),1),false)
; CHECK-LABEL: @calls_3(
; CHECK-NOT: xor
; CHECK: @llvm.ctlz
define i8 @calls_3(i8 %x) {
  %or = or i8 %x, 16
  %xor = xor i8 %or, 1
  %ctlz = call i8 @llvm.ctlz(i8 %xor, i1 false)
  ret i8 %ctlz
}

; cttz(xor(or(x,16),32),false)
; CHECK-LABEL: @calls_4(
; CHECK-NOT: xor
; CHECK: @llvm.cttz
define i8 @calls_4(i8 %x) {
  %or = or i8 %x, 16
  %xor = xor i8 %or, 32
  %cttz = call i8 @llvm.cttz(i8 %xor, i1 false)
  ret i8 %cttz
}

; cttz(xor(or(x,16),8),false)
; CHECK-LABEL: @calls_5(
; CHECK: xor
define i8 @calls_5(i8 %x) {
  %or = or i8 %x, 16
  %xor = xor i8 %or, 8
  %cttz = call i8 @llvm.cttz(i8 %xor, i1 false)
  ret i8 %cttz
}

; lshr(umax(or(x,1),y),4)
; CHECK-LABEL: @calls_6(
; CHECK: @llvm.umax.i8(i8 %x, i8 %y)
define i8 @calls_6(i8 %x, i8 %y) {
  %or = or i8 %x, 1
  %umax = call i8 @llvm.umax(i8 %or, i8 %y)
  %lshr = lshr i8 %umax, 4
  ret i8 %lshr
}

; fshl(x,y,and(z,7))
; CHECK-LABEL: @calls_7(
; CHECK: @llvm.fshl.i8(i8 %x, i8 %y, i8 %z)
define i8 @calls_7(i8 %z, i8 %x, i8 %y) {
  %and = and i8 %z, 7
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %y, i8 %and)
  ret i8 %fshl
}

; fshl(and(x,31),and(y,-32),3)
; CHECK-LABEL: @calls_8(
; CHECK: @llvm.fshl.i8(i8 %x, i8 %y, i8 3)
define i8 @calls_8(i8 %x, i8 %y) {
  %and = and i8 %x, 31
  %and2 = and i8 %y, -32
  %fshl = call i8 @llvm.fshl(i8 %and, i8 %and2, i8 3)
  ret i8 %fshl
}

; fshr(and(x,3),y,3)
; CHECK-LABEL: @calls_9(
; CHECK: and i8 %x, 3
define i8 @calls_9(i8 %x, i8 %y) {
  %and = and i8 %x, 3
  %fshr = call i8 @llvm.fshr(i8 %and, i8 %y, i8 3)
  ret i8 %fshr
}
