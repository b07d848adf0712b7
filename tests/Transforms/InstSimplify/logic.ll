; Bitwise operations, and those that join comparisons.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; and(x,undef) => 0
; CHECK-LABEL: @and_1(
; CHECK: ret i8 0{{$}}
define i8 @and_1(i8 %x) {
  %and = and i8 %x, undef
  ret i8 %and
}

; and(x,-1) => x
; CHECK-LABEL: @and_2(
; CHECK: ret i8 %x{{$}}
define i8 @and_2(i8 %x) {
  %and = and i8 %x, -1
  ret i8 %and
}

; and(shl(x,3),-8) => shl(x,3)
; CHECK-LABEL: @and_3(
; CHECK: ret i8 %shl{{$}}
define i8 @and_3(i8 %x) {
  %shl = shl i8 %x, 3
  %and = and i8 %shl, -8
  ret i8 %and
}

; and(shl(x,3),-16) stays
; CHECK-LABEL: @and_4(
; CHECK: ret i8 %and
define i8 @and_4(i8 %x) {
  %shl = shl i8 %x, 3
  %and = and i8 %shl, -16
  ret i8 %and
}

; and(lshr(x,3),31) => lshr(x,3)
; CHECK-LABEL: @and_5(
; CHECK: ret i8 %lshr{{$}}
define i8 @and_5(i8 %x) {
  %lshr = lshr i8 %x, 3
  %and = and i8 %lshr, 31
  ret i8 %and
}

; and(add(shl(1,and(x,3)),-1),8) => 0
; CHECK-LABEL: @and_6(
; CHECK: ret i8 0{{$}}
define i8 @and_6(i8 %x) {
  %and = and i8 %x, 3
  %shl = shl i8 1, %and
  %add = add i8 %shl, -1
  %and2 = and i8 %add, 8
  ret i8 %and2
}

; and(add(shl(1,and(x,3)),-1),4) stays
; CHECK-LABEL: @and_7(
; CHECK: ret i8 %and2
define i8 @and_7(i8 %x) {
  %and = and i8 %x, 3
  %shl = shl i8 1, %and
  %add = add i8 %shl, -1
  %and2 = and i8 %add, 4
  ret i8 %and2
}

; and(or(x,y),y) => y
; CHECK-LABEL: @and_8(
; CHECK: ret i8 %y{{$}}
define i8 @and_8(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %and = and i8 %or, %y
  ret i8 %and
}

; and(or(x,not(y)),or(y,x)) => x
; CHECK-LABEL: @and_9(
; CHECK: ret i8 %x{{$}}
define i8 @and_9(i8 %y, i8 %x) {
  %not = xor i8 %y, -1
  %or = or i8 %x, %not
  %or2 = or i8 %y, %x
  %and = and i8 %or, %or2
  ret i8 %and
}

; and(neg(shl(1,x)),shl(1,x)) => shl(1,x)
; CHECK-LABEL: @and_10(
; CHECK: ret i8 %shl{{$}}
define i8 @and_10(i8 %x) {
  %shl = shl i8 1, %x
  %neg = sub i8 0, %shl
  %and = and i8 %neg, %shl
  ret i8 %and
}

; and(add(shl(1,x),-1),shl(1,x)) => 0
; CHECK-LABEL: @and_11(
; CHECK: ret i8 0{{$}}
define i8 @and_11(i8 %x) {
  %shl = shl i8 1, %x
  %add = add i8 %shl, -1
  %and = and i8 %add, %shl
  ret i8 %and
}

; and(add(x,-1),x) stays
; CHECK-LABEL: @and_12(
; CHECK: ret i8 %and
define i8 @and_12(i8 %x) {
  %add = add i8 %x, -1
  %and = and i8 %add, %x
  ret i8 %and
}

; and(shl(shl(1,x),2),add(shl(shl(1,x),1),-1)) => 0
; CHECK-LABEL: @and_13(
; CHECK: ret i8 0{{$}}
define i8 @and_13(i8 %x) {
  %shl = shl i8 1, %x
  %shl2 = shl i8 %shl, 2
  %shl3 = shl i8 %shl, 1
  %add = add i8 %shl3, -1
  %and = and i8 %shl2, %add
  ret i8 %and
}

; and(xor(or(x,y),x),xor(or(x,y),y)) => 0
; CHECK-LABEL: @and_14(
; CHECK: ret i8 0{{$}}
define i8 @and_14(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %xor = xor i8 %or, %x
  %xor2 = xor i8 %or, %y
  %and = and i8 %xor, %xor2
  ret i8 %and
}

; and(x,not(x)) => 0
; CHECK-LABEL: @and_15(
; CHECK: ret i8 0{{$}}
define i8 @and_15(i8 %x) {
  %not = xor i8 %x, -1
  %and = and i8 %x, %not
  ret i8 %and
}

; and(add(x,5),sub(-6,x)) => 0
; CHECK-LABEL: @and_16(
; CHECK: ret i8 0{{$}}
define i8 @and_16(i8 %x) {
  %add = add i8 %x, 5
  %sub = sub i8 -6, %x
  %and = and i8 %add, %sub
  ret i8 %and
}

; and(xor(x,5),xor(x,-6)) => 0
; CHECK-LABEL: @and_17(
; CHECK: ret i8 0{{$}}
define i8 @and_17(i8 %x) {
  %xor = xor i8 %x, 5
  %xor2 = xor i8 %x, -6
  %and = and i8 %xor, %xor2
  ret i8 %and
}

; and(c,select(c,d,false)) => select(c,d,false)
; CHECK-LABEL: @and_18(
; CHECK: ret i1 %select{{$}}
define i1 @and_18(i1 %c, i1 %d) {
  %select = select i1 %c, i1 %d, i1 false
  %and = and i1 %c, %select
  ret i1 %and
}

; and(or(shl.nuw(x,4),and(y,7)),15) => and(y,7)
; CHECK-LABEL: @and_19(
; CHECK: ret i8 %and{{$}}
define i8 @and_19(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, 4
  %and = and i8 %y, 7
  %or = or i8 %shl, %and
  %and2 = and i8 %or, 15
  ret i8 %and2
}

; and(or(shl.nuw(x,4),and(y,7)),-16) => shl.nuw(x,4)
; CHECK-LABEL: @and_20(
; CHECK: ret i8 %shl{{$}}
define i8 @and_20(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, 4
  %and = and i8 %y, 7
  %or = or i8 %shl, %and
  %and2 = and i8 %or, -16
  ret i8 %and2
}

; and(or(shl.nuw(x,4),and(y,7)),-15) stays
; CHECK-LABEL: @and_21(
; CHECK: ret i8 %and2
define i8 @and_21(i8 %x, i8 %y) {
  %shl = shl nuw i8 %x, 4
  %and = and i8 %y, 7
  %or = or i8 %shl, %and
  %and2 = and i8 %or, -15
  ret i8 %and2
}

; and(and(x,y),x) => and(x,y)
; CHECK-LABEL: @and_22(
; CHECK: ret i8 %and{{$}}
define i8 @and_22(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %and2 = and i8 %and, %x
  ret i8 %and2
}

; and(select(c,4,12),3) => 0
; CHECK-LABEL: @and_23(
; CHECK: ret i8 0{{$}}
define i8 @and_23(i1 %c) {
  %select = select i1 %c, i8 4, i8 12
  %and = and i8 %select, 3
  ret i8 %and
}

; and(select(c,x,0),x) => select(c,x,0)
; CHECK-LABEL: @and_24(
; CHECK: ret i8 %select{{$}}
define i8 @and_24(i1 %c, i8 %x) {
  %select = select i1 %c, i8 %x, i8 0
  %and = and i8 %select, %x
  ret i8 %and
}

; and(select(c,-1,and(x,y)),and(x,y)) => and(x,y)
; CHECK-LABEL: @and_25(
; CHECK: ret i8 %and{{$}}
define i8 @and_25(i8 %x, i8 %y, i1 %c) {
  %and = and i8 %x, %y
  %select = select i1 %c, i8 -1, i8 %and
  %and2 = and i8 %select, %and
  ret i8 %and2
}

; and(select(c,x,and(x,y)),y) => and(x,y)
; CHECK-LABEL: @and_26(
; CHECK: ret i8 %and{{$}}
define i8 @and_26(i8 %x, i8 %y, i1 %c) {
  %and = and i8 %x, %y
  %select = select i1 %c, i8 %x, i8 %and
  %and2 = and i8 %select, %y
  ret i8 %and2
}

; if eq(x,y); and(x,y) => y
; CHECK-LABEL: @and_27(
; CHECK: then:
; CHECK: ret i8 %y{{$}}
; CHECK: else:
define i8 @and_27(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %then, label %else
then:
  %and = and i8 %x, %y
  ret i8 %and
else:
  ret i8 poison
}

; or(x,undef) => -1
; CHECK-LABEL: @or_1(
; CHECK: ret i8 -1{{$}}
define i8 @or_1(i8 %x) {
  %or = or i8 %x, undef
  ret i8 %or
}

; or(x,x) => x
; CHECK-LABEL: @or_2(
; CHECK: ret i8 %x{{$}}
define i8 @or_2(i8 %x) {
  %or = or i8 %x, %x
  ret i8 %or
}

; or(x,and(x,y)) => x
; CHECK-LABEL: @or_3(
; CHECK: ret i8 %x{{$}}
define i8 @or_3(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %or = or i8 %x, %and
  ret i8 %or
}

; or(x,not(and(x,y))) => -1
; CHECK-LABEL: @or_4(
; CHECK: ret i8 -1{{$}}
define i8 @or_4(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %not = xor i8 %and, -1
  %or = or i8 %x, %not
  ret i8 %or
}

; or(xor(x,y),or(x,y)) => or(x,y)
; CHECK-LABEL: @or_5(
; CHECK: ret i8 %or{{$}}
define i8 @or_5(i8 %x, i8 %y) {
  %xor = xor i8 %x, %y
  %or = or i8 %x, %y
  %or2 = or i8 %xor, %or
  ret i8 %or2
}

; or(and(x,not(y)),xor(x,y)) => xor(x,y)
; CHECK-LABEL: @or_6(
; CHECK: ret i8 %xor{{$}}
define i8 @or_6(i8 %y, i8 %x) {
  %not = xor i8 %y, -1
  %and = and i8 %x, %not
  %xor = xor i8 %x, %y
  %or = or i8 %and, %xor
  ret i8 %or
}

; or(or(not(x),y),xor(x,y)) => -1
; CHECK-LABEL: @or_7(
; CHECK: ret i8 -1{{$}}
define i8 @or_7(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %or = or i8 %not, %y
  %xor = xor i8 %x, %y
  %or2 = or i8 %or, %xor
  ret i8 %or2
}

; or(xor(not(x),y),and(x,y)) => xor(not(x),y)
; CHECK-LABEL: @or_8(
; CHECK: ret i8 %xor{{$}}
define i8 @or_8(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %xor = xor i8 %not, %y
  %and = and i8 %x, %y
  %or = or i8 %xor, %and
  ret i8 %or
}

; or(and(not(x),y),not(or(x,y))) => not(x)
; CHECK-LABEL: @or_9(
; CHECK: ret i8 %not{{$}}
define i8 @or_9(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %and = and i8 %not, %y
  %or = or i8 %x, %y
  %not2 = xor i8 %or, -1
  %or2 = or i8 %and, %not2
  ret i8 %or2
}

; or(select(not(c),d,false),not(select(c,true,d))) => not(c)
; CHECK-LABEL: @or_10(
; CHECK: ret i1 %not{{$}}
define i1 @or_10(i1 %c, i1 %d) {
  %not = xor i1 %c, true
  %select = select i1 %not, i1 %d, i1 false
  %select2 = select i1 %c, i1 true, i1 %d
  %not2 = xor i1 %select2, true
  %or = or i1 %select, %not2
  ret i1 %or
}

; or(not(xor(x,y)),or(x,y)) => -1
; CHECK-LABEL: @or_11(
; CHECK: ret i8 -1{{$}}
define i8 @or_11(i8 %x, i8 %y) {
  %xor = xor i8 %x, %y
  %not = xor i8 %xor, -1
  %or = or i8 %x, %y
  %or2 = or i8 %not, %or
  ret i8 %or2
}

; or(not(xor(x,y)),and(x,y)) => not(xor(x,y))
; CHECK-LABEL: @or_12(
; CHECK: ret i8 %not{{$}}
define i8 @or_12(i8 %x, i8 %y) {
  %xor = xor i8 %x, %y
  %not = xor i8 %xor, -1
  %and = and i8 %x, %y
  %or = or i8 %not, %and
  ret i8 %or
}

; or(not(and(x,y)),xor(x,y)) => not(and(x,y))
; CHECK-LABEL: @or_13(
; CHECK: ret i8 %not{{$}}
define i8 @or_13(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %not = xor i8 %and, -1
  %xor = xor i8 %x, %y
  %or = or i8 %not, %xor
  ret i8 %or
}

; or(shl(-1,x),lshr(-1,sub(8,x))) => -1
; CHECK-LABEL: @or_14(
; CHECK: ret i8 -1{{$}}
define i8 @or_14(i8 %x) {
  %shl = shl i8 -1, %x
  %sub = sub i8 8, %x
  %lshr = lshr i8 -1, %sub
  %or = or i8 %shl, %lshr
  ret i8 %or
}

; or(shl(-1,x),lshr(-1,sub(9,x))) stays
; CHECK-LABEL: @or_15(
; CHECK: ret i8 %or
define i8 @or_15(i8 %x) {
  %shl = shl i8 -1, %x
  %sub = sub i8 9, %x
  %lshr = lshr i8 -1, %sub
  %or = or i8 %shl, %lshr
  ret i8 %or
}

; or(fshl(x,y,z),shl(x,z)) => @fshl(x,y,z)
; CHECK-LABEL: @or_16(
; CHECK: ret i8 %fshl{{$}}
define i8 @or_16(i8 %x, i8 %y, i8 %z) {
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %y, i8 %z)
  %shl = shl i8 %x, %z
  %or = or i8 %fshl, %shl
  ret i8 %or
}

; or(fshr(x,y,z),lshr(y,z)) => @fshr(x,y,z)
; CHECK-LABEL: @or_17(
; CHECK: ret i8 %fshr{{$}}
define i8 @or_17(i8 %x, i8 %y, i8 %z) {
  %fshr = call i8 @llvm.fshr(i8 %x, i8 %y, i8 %z)
  %lshr = lshr i8 %y, %z
  %or = or i8 %fshr, %lshr
  ret i8 %or
}

; or(fshr(x,y,z),lshr(x,z)) stays
; CHECK-LABEL: @or_18(
; CHECK: ret i8 %or
define i8 @or_18(i8 %x, i8 %y, i8 %z) {
  %fshr = call i8 @llvm.fshr(i8 %x, i8 %y, i8 %z)
  %lshr = lshr i8 %x, %z
  %or = or i8 %fshr, %lshr
  ret i8 %or
}

; or(and(add(x,shl(y,2)),-4),and(x,3)) => add(x,shl(y,2))
; CHECK-LABEL: @or_19(
; CHECK: ret i8 %add{{$}}
define i8 @or_19(i8 %y, i8 %x) {
  %shl = shl i8 %y, 2
  %add = add i8 %x, %shl
  %and = and i8 %add, -4
  %and2 = and i8 %x, 3
  %or = or i8 %and, %and2
  ret i8 %or
}

; or(and(add(x,shl(y,1)),-4),and(x,3)) stays
; CHECK-LABEL: @or_20(
; CHECK: ret i8 %or
define i8 @or_20(i8 %y, i8 %x) {
  %shl = shl i8 %y, 1
  %add = add i8 %x, %shl
  %and = and i8 %add, -4
  %and2 = and i8 %x, 3
  %or = or i8 %and, %and2
  ret i8 %or
}

; xor(x,undef) => undef
; CHECK-LABEL: @xor_1(
; CHECK: ret i8 undef
define i8 @xor_1(i8 %x) {
  %xor = xor i8 %x, undef
  ret i8 %xor
}

; xor(x,0) => x
; CHECK-LABEL: @xor_2(
; CHECK: ret i8 %x{{$}}
define i8 @xor_2(i8 %x) {
  %xor = xor i8 %x, 0
  ret i8 %xor
}

; xor(x,x) => 0
; CHECK-LABEL: @xor_3(
; CHECK: ret i8 0{{$}}
define i8 @xor_3(i8 %x) {
  %xor = xor i8 %x, %x
  ret i8 %xor
}

; xor(and(not(x),y),or(x,y)) => x
; CHECK-LABEL: @xor_4(
; CHECK: ret i8 %x{{$}}
define i8 @xor_4(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %and = and i8 %not, %y
  %or = or i8 %x, %y
  %xor = xor i8 %and, %or
  ret i8 %xor
}

; xor(or(not(x),y),and(x,y)) => not(x)
; CHECK-LABEL: @xor_5(
; CHECK: ret i8 %not{{$}}
define i8 @xor_5(i8 %x, i8 %y) {
  %not = xor i8 %x, -1
  %or = or i8 %not, %y
  %and = and i8 %x, %y
  %xor = xor i8 %or, %and
  ret i8 %xor
}

; xor(sub.nuw(7,x),7) => x
; CHECK-LABEL: @xor_6(
; CHECK: ret i8 %x{{$}}
define i8 @xor_6(i8 %x) {
  %sub = sub nuw i8 7, %x
  %xor = xor i8 %sub, 7
  ret i8 %xor
}

; xor(sub.nuw(6,x),6) stays
; CHECK-LABEL: @xor_7(
; CHECK: ret i8 %xor
define i8 @xor_7(i8 %x) {
  %sub = sub nuw i8 6, %x
  %xor = xor i8 %sub, 6
  ret i8 %xor
}

; xor(xor(x,y),y) => x
; CHECK-LABEL: @xor_8(
; CHECK: ret i8 %x{{$}}
define i8 @xor_8(i8 %x, i8 %y) {
  %xor = xor i8 %x, %y
  %xor2 = xor i8 %xor, %y
  ret i8 %xor2
}

; and(ult(x,5),ugt(x,9)) => false
; CHECK-LABEL: @tests_1(
; CHECK: ret i1 false
define i1 @tests_1(i8 %x) {
  %ult = icmp ult i8 %x, 5
  %ugt = icmp ugt i8 %x, 9
  %and = and i1 %ult, %ugt
  ret i1 %and
}

; and(ult(x,5),ult(x,9)) => ult(x,5)
; CHECK-LABEL: @tests_2(
; CHECK: ret i1 %ult{{$}}
define i1 @tests_2(i8 %x) {
  %ult = icmp ult i8 %x, 5
  %ult2 = icmp ult i8 %x, 9
  %and = and i1 %ult, %ult2
  ret i1 %and
}

; or(ult(x,5),ult(x,9)) => ult(x,9)
; CHECK-LABEL: @tests_3(
; CHECK: ret i1 %ult2{{$}}
define i1 @tests_3(i8 %x) {
  %ult = icmp ult i8 %x, 5
  %ult2 = icmp ult i8 %x, 9
  %or = or i1 %ult, %ult2
  ret i1 %or
}

; or(ult(x,9),ugt(x,5)) => true
; CHECK-LABEL: @tests_4(
; CHECK: ret i1 true
define i1 @tests_4(i8 %x) {
  %ult = icmp ult i8 %x, 9
  %ugt = icmp ugt i8 %x, 5
  %or = or i1 %ult, %ugt
  ret i1 %or
}

; and(ult(x,9),ugt(x,5)) stays
; CHECK-LABEL: @tests_5(
; CHECK: ret i1 %and
define i1 @tests_5(i8 %x) {
  %ult = icmp ult i8 %x, 9
  %ugt = icmp ugt i8 %x, 5
  %and = and i1 %ult, %ugt
  ret i1 %and
}

; and(zext.i8(ult(x,5)),zext.i8(ugt(x,9))) => 0
; CHECK-LABEL: @tests_6(
; CHECK: ret i8 0{{$}}
define i8 @tests_6(i8 %x) {
  %ult = icmp ult i8 %x, 5
  %zext = zext i1 %ult to i8
  %ugt = icmp ugt i8 %x, 9
  %zext2 = zext i1 %ugt to i8
  %and = and i8 %zext, %zext2
  ret i8 %and
}

; and(ult(add.nuw(x,3),5),ugt(x,1)) => false
; CHECK-LABEL: @tests_7(
; CHECK: ret i1 false
define i1 @tests_7(i8 %x) {
  %add = add nuw i8 %x, 3
  %ult = icmp ult i8 %add, 5
  %ugt = icmp ugt i8 %x, 1
  %and = and i1 %ult, %ugt
  ret i1 %and
}

; and(ult(add(x,3),5),ugt(x,1)) stays
; CHECK-LABEL: @tests_8(
; CHECK: ret i1 %and
define i1 @tests_8(i8 %x) {
  %add = add i8 %x, 3
  %ult = icmp ult i8 %add, 5
  %ugt = icmp ugt i8 %x, 1
  %and = and i1 %ult, %ugt
  ret i1 %and
}

; and(eq(ctpop(x),2),ne(x,0)) => eq(@ctpop(x),2)
; CHECK-LABEL: @tests_9(
; CHECK: ret i1 %eq{{$}}
define i1 @tests_9(i8 %x) {
  %ctpop = call i8 @llvm.ctpop(i8 %x)
  %eq = icmp eq i8 %ctpop, 2
  %ne = icmp ne i8 %x, 0
  %and = and i1 %eq, %ne
  ret i1 %and
}

; and(ne(x,0),ugt(x,y)) => ugt(x,y)
; CHECK-LABEL: @tests_10(
; CHECK: ret i1 %ugt{{$}}
define i1 @tests_10(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  %ugt = icmp ugt i8 %x, %y
  %and = and i1 %ne, %ugt
  ret i1 %and
}

; and(eq(x,0),ult(y,x)) => false
; CHECK-LABEL: @tests_11(
; CHECK: ret i1 false
define i1 @tests_11(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, 0
  %ult = icmp ult i8 %y, %x
  %and = and i1 %eq, %ult
  ret i1 %and
}

; and(eq(x,0),ule(x,y)) => eq(x,0)
; CHECK-LABEL: @tests_12(
; CHECK: ret i1 %eq{{$}}
define i1 @tests_12(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, 0
  %ule = icmp ule i8 %x, %y
  %and = and i1 %eq, %ule
  ret i1 %and
}

; and(ne(sub(x,y),0),ult(x,y)) => ult(x,y)
; CHECK-LABEL: @tests_13(
; CHECK: ret i1 %ult{{$}}
define i1 @tests_13(i8 %x, i8 %y) {
  %sub = sub i8 %x, %y
  %ne = icmp ne i8 %sub, 0
  %ult = icmp ult i8 %x, %y
  %and = and i1 %ne, %ult
  ret i1 %and
}

; and(ne(x,0),uge(x,y)) stays
; CHECK-LABEL: @tests_14(
; CHECK: ret i1 %and
define i1 @tests_14(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  %uge = icmp uge i8 %x, %y
  %and = and i1 %ne, %uge
  ret i1 %and
}

; and(ford(f,0.0),folt(f,g)) => folt(f,g)
; CHECK-LABEL: @tests_15(
; CHECK: ret i1 %folt{{$}}
define i1 @tests_15(float %f, float %g) {
  %ford = fcmp ord float %f, 0.000000e+00
  %folt = fcmp olt float %f, %g
  %and = and i1 %ford, %folt
  ret i1 %and
}

; and(funo(f,0.0),folt(fabs(f),g)) => false
; CHECK-LABEL: @tests_16(
; CHECK: ret i1 false
define i1 @tests_16(float %f, float %g) {
  %funo = fcmp uno float %f, 0.000000e+00
  %fabs = call float @llvm.fabs(float %f)
  %folt = fcmp olt float %fabs, %g
  %and = and i1 %funo, %folt
  ret i1 %and
}

; and(ford(f,0.0),fult(f,g)) stays
; CHECK-LABEL: @tests_17(
; CHECK: ret i1 %and
define i1 @tests_17(float %f, float %g) {
  %ford = fcmp ord float %f, 0.000000e+00
  %fult = fcmp ult float %f, %g
  %and = and i1 %ford, %fult
  ret i1 %and
}

; and(ne(x,0),field(umul.with.overflow(x,y),1)) => field(@umul.with.overflow(x,y),1)
; CHECK-LABEL: @tests_18(
; CHECK: ret i1 %field{{$}}
define i1 @tests_18(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  %umul = call { i8, i1 } @llvm.umul.with.overflow(i8 %x, i8 %y)
  %field = extractvalue { i8, i1 } %umul, 1
  %and = and i1 %ne, %field
  ret i1 %and
}

; or(eq(x,0),not(field(smul.with.overflow(y,x),1))) => not(field(@smul.with.overflow(y,x),1))
; CHECK-LABEL: @tests_19(
; CHECK: ret i1 %not{{$}}
define i1 @tests_19(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, 0
  %smul = call { i8, i1 } @llvm.smul.with.overflow(i8 %y, i8 %x)
  %field = extractvalue { i8, i1 } %smul, 1
  %not = xor i1 %field, true
  %or = or i1 %eq, %not
  ret i1 %or
}

; and(ne(x,0),field(usub.with.overflow(x,y),1)) stays
; CHECK-LABEL: @tests_20(
; CHECK: ret i1 %and
define i1 @tests_20(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  %usub = call { i8, i1 } @llvm.usub.with.overflow(i8 %x, i8 %y)
  %field = extractvalue { i8, i1 } %usub, 1
  %and = and i1 %ne, %field
  ret i1 %and
}

; and(eq(x,0),ne(and(x,y),0)) => false
; CHECK-LABEL: @tests_21(
; CHECK: ret i1 false
define i1 @tests_21(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, 0
  %and = and i8 %x, %y
  %ne = icmp ne i8 %and, 0
  %and2 = and i1 %eq, %ne
  ret i1 %and2
}

; and(eq(x,0),eq(mul(x,y),0)) => eq(x,0)
; CHECK-LABEL: @tests_22(
; CHECK: ret i1 %eq{{$}}
define i1 @tests_22(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, 0
  %mul = mul i8 %x, %y
  %eq2 = icmp eq i8 %mul, 0
  %and = and i1 %eq, %eq2
  ret i1 %and
}

; and(slt(x,y),sle(x,y)) => slt(x,y)
; CHECK-LABEL: @tests_23(
; CHECK: ret i1 %slt{{$}}
define i1 @tests_23(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  %sle = icmp sle i8 %x, %y
  %and = and i1 %slt, %sle
  ret i1 %and
}

; or(slt(x,y),sge(x,y)) => true
; CHECK-LABEL: @tests_24(
; CHECK: ret i1 true
define i1 @tests_24(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  %sge = icmp sge i8 %x, %y
  %or = or i1 %slt, %sge
  ret i1 %or
}

; and(slt(x,y),ule(x,y)) stays
; CHECK-LABEL: @tests_25(
; CHECK: ret i1 %and
define i1 @tests_25(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  %ule = icmp ule i8 %x, %y
  %and = and i1 %slt, %ule
  ret i1 %and
}
