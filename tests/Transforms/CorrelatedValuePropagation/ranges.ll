; What the range behind a branch does to each operation. At each limit, the next value must change nothing.
; RUN: opt -passes=correlated-propagation -S %s | FileCheck %s

@cell = global i8 0

; if ult(x,127); add(x,1)
; CHECK-LABEL: @flags_1(
; CHECK: add nuw nsw i8 %x, 1
define i8 @flags_1(i8 %x) {
  %ult = icmp ult i8 %x, 127
  br i1 %ult, label %then, label %else
then:
  %add = add i8 %x, 1
  ret i8 %add
else:
  ret i8 poison
}

; if ult(x,128); add(x,1)
; CHECK-LABEL: @flags_2(
; CHECK: add nuw i8 %x, 1
define i8 @flags_2(i8 %x) {
  %ult = icmp ult i8 %x, 128
  br i1 %ult, label %then, label %else
then:
  %add = add i8 %x, 1
  ret i8 %add
else:
  ret i8 poison
}

; if ult(x,16); shl(x,4)
; CHECK-LABEL: @flags_3(
; CHECK: shl nuw i8 %x, 4
define i8 @flags_3(i8 %x) {
  %ult = icmp ult i8 %x, 16
  br i1 %ult, label %then, label %else
then:
  %shl = shl i8 %x, 4
  ret i8 %shl
else:
  ret i8 poison
}

; if ult(s,128); trunc.i8(s)
; CHECK-LABEL: @flags_4(
; CHECK: trunc nuw nsw i16
define i8 @flags_4(i16 %s) {
  %ult = icmp ult i16 %s, 128
  br i1 %ult, label %then, label %else
then:
  %trunc = trunc i16 %s to i8
  ret i8 %trunc
else:
  ret i8 poison
}

; if ult(s,257); trunc.i8(s)
; CHECK-LABEL: @flags_5(
; CHECK: trunc i16
define i8 @flags_5(i16 %s) {
  %ult = icmp ult i16 %s, 257
  br i1 %ult, label %then, label %else
then:
  %trunc = trunc i16 %s to i8
  ret i8 %trunc
else:
  ret i8 poison
}

; if sge(x,0); sext.i16(x)
; CHECK-LABEL: @flags_6(
; CHECK: zext nneg i8 %x
define i16 @flags_6(i8 %x) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %sext = sext i8 %x to i16
  ret i16 %sext
else:
  ret i16 poison
}

; if sge(x,-1); sext.i16(x)
; CHECK-LABEL: @flags_7(
; CHECK: sext i8 %x
define i16 @flags_7(i8 %x) {
  %sge = icmp sge i8 %x, -1
  br i1 %sge, label %then, label %else
then:
  %sext = sext i8 %x to i16
  ret i16 %sext
else:
  ret i16 poison
}

; if sge(x,0); sitofp.float(x)
; CHECK-LABEL: @flags_8(
; CHECK: uitofp nneg
define float @flags_8(i8 %x) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %sitofp = sitofp i8 %x to float
  ret float %sitofp
else:
  ret float poison
}

; if ult(x,16); and(x,15) => x
; CHECK-LABEL: @flags_9(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @flags_9(i8 %x) {
  %ult = icmp ult i8 %x, 16
  br i1 %ult, label %then, label %else
then:
  %and = and i8 %x, 15
  ret i8 %and
else:
  ret i8 poison
}

; if ult(x,17); and(x,15) stays
; CHECK-LABEL: @flags_10(
; CHECK: ret i8 %and
define i8 @flags_10(i8 %x) {
  %ult = icmp ult i8 %x, 17
  br i1 %ult, label %then, label %else
then:
  %and = and i8 %x, 15
  ret i8 %and
else:
  ret i8 poison
}

; if sge(x,0); ashr.exact(x,y)
; CHECK-LABEL: @flags_11(
; CHECK: lshr exact i8 %x, %y
define i8 @flags_11(i8 %x, i8 %y) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %ashr = ashr exact i8 %x, %y
  ret i8 %ashr
else:
  ret i8 poison
}

; if ult(add(x,1),2); ashr(x,y) => x
; CHECK-LABEL: @flags_12(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @flags_12(i8 %x, i8 %y) {
  %add = add i8 %x, 1
  %ult = icmp ult i8 %add, 2
  br i1 %ult, label %then, label %else
then:
  %ashr = ashr i8 %x, %y
  ret i8 %ashr
else:
  ret i8 poison
}

; if sge(x,0); if sge(y,0); slt(x,y)
; CHECK-LABEL: @flags_13(
; CHECK: icmp samesign ult i8 %x, %y
define i1 @flags_13(i8 %x, i8 %y) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %sge2 = icmp sge i8 %y, 0
  br i1 %sge2, label %then2, label %else
then2:
  %slt = icmp slt i8 %x, %y
  ret i1 %slt
else:
  ret i1 poison
}

; select(ult(X,100),add(X,1),0)
; CHECK-LABEL: @flags_14(
; CHECK: add nuw nsw i8 %X, 1
define i8 @flags_14(i8 noundef %X) {
  %ult = icmp ult i8 %X, 100
  %add = add i8 %X, 1
  %select = select i1 %ult, i8 %add, i8 0
  ret i8 %select
}

; select(ult(x,100),add(x,1),0)
; The test and the sum may see different values of an undef %x.
; CHECK-LABEL: @flags_15(
; CHECK: add i8 %x, 1
define i8 @flags_15(i8 %x) {
  %ult = icmp ult i8 %x, 100
  %add = add i8 %x, 1
  %select = select i1 %ult, i8 %add, i8 0
  ret i8 %select
}

; select(ult(X,100),udiv(7,add(X,1)),0)
; The division runs even where it is not chosen.
; CHECK-LABEL: range(i8 0, 8) i8 @flags_16(
; CHECK: add i8 %X, 1
define i8 @flags_16(i8 noundef %X) {
  %ult = icmp ult i8 %X, 100
  %add = add i8 %X, 1
  %udiv = udiv i8 7, %add
  %select = select i1 %ult, i8 %udiv, i8 0
  ret i8 %select
}

; select(ult(X,100),udiv(add(X,1),7),0)
; CHECK-LABEL: @flags_17(
; CHECK: add nuw nsw i8 %X, 1
define i8 @flags_17(i8 noundef %X) {
  %ult = icmp ult i8 %X, 100
  %add = add i8 %X, 1
  %udiv = udiv i8 %add, 7
  %select = select i1 %ult, i8 %udiv, i8 0
  ret i8 %select
}

; if ult(x,8); urem(x,8) => x
; CHECK-LABEL: @divisions_1(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @divisions_1(i8 %x) {
  %ult = icmp ult i8 %x, 8
  br i1 %ult, label %then, label %else
then:
  %urem = urem i8 %x, 8
  ret i8 %urem
else:
  ret i8 poison
}

; if ult(x,8); udiv(x,8) => 0
; CHECK-LABEL: @divisions_2(
; CHECK: then:
; CHECK: ret i8 0{{$}}
; CHECK: else:
define i8 @divisions_2(i8 %x) {
  %ult = icmp ult i8 %x, 8
  br i1 %ult, label %then, label %else
then:
  %udiv = udiv i8 %x, 8
  ret i8 %udiv
else:
  ret i8 poison
}

; if ult(x,16); udiv(x,8)
; CHECK-LABEL: @divisions_3(
; CHECK: icmp uge i8 %x, 8
; CHECK: zext i1
define i8 @divisions_3(i8 %x) {
  %ult = icmp ult i8 %x, 16
  br i1 %ult, label %then, label %else
then:
  %udiv = udiv i8 %x, 8
  ret i8 %udiv
else:
  ret i8 poison
}

; if ult(x,17); udiv(x,8)
; CHECK-LABEL: @divisions_4(
; CHECK: udiv i8
define i8 @divisions_4(i8 %x) {
  %ult = icmp ult i8 %x, 17
  br i1 %ult, label %then, label %else
then:
  %udiv = udiv i8 %x, 8
  ret i8 %udiv
else:
  ret i8 poison
}

; if ult(add(x,-8),8); udiv(x,8) => 1
; CHECK-LABEL: @divisions_5(
; CHECK: then:
; CHECK: ret i8 1{{$}}
; CHECK: else:
define i8 @divisions_5(i8 %x) {
  %add = add i8 %x, -8
  %ult = icmp ult i8 %add, 8
  br i1 %ult, label %then, label %else
then:
  %udiv = udiv i8 %x, 8
  ret i8 %udiv
else:
  ret i8 poison
}

; if ult(add(x,-8),8); urem(x,8)
; CHECK-LABEL: @divisions_6(
; CHECK: sub nuw i8 %x, 8
define i8 @divisions_6(i8 %x) {
  %add = add i8 %x, -8
  %ult = icmp ult i8 %add, 8
  br i1 %ult, label %then, label %else
then:
  %urem = urem i8 %x, 8
  ret i8 %urem
else:
  ret i8 poison
}

; if ult(x,16); urem(x,8)
; CHECK-LABEL: @divisions_7(
; CHECK: freeze i8 %x
; CHECK: sub nuw
; CHECK: select
define i8 @divisions_7(i8 %x) {
  %ult = icmp ult i8 %x, 16
  br i1 %ult, label %then, label %else
then:
  %urem = urem i8 %x, 8
  ret i8 %urem
else:
  ret i8 poison
}

; if ult(n,256); udiv(n,3)
; CHECK-LABEL: @divisions_8(
; CHECK: udiv i8
define i32 @divisions_8(i32 %n) {
  %ult = icmp ult i32 %n, 256
  br i1 %ult, label %then, label %else
then:
  %udiv = udiv i32 %n, 3
  ret i32 %udiv
else:
  ret i32 poison
}

; if ult(n,257); udiv(n,3)
; CHECK-LABEL: @divisions_9(
; CHECK: udiv i16
define i32 @divisions_9(i32 %n) {
  %ult = icmp ult i32 %n, 257
  br i1 %ult, label %then, label %else
then:
  %udiv = udiv i32 %n, 3
  ret i32 %udiv
else:
  ret i32 poison
}

; if ult(add(x,-8),3); sdiv(x,4) => 2
; CHECK-LABEL: @divisions_10(
; CHECK: then:
; CHECK: ret i8 2{{$}}
; CHECK: else:
define i8 @divisions_10(i8 %x) {
  %add = add i8 %x, -8
  %ult = icmp ult i8 %add, 3
  br i1 %ult, label %then, label %else
then:
  %sdiv = sdiv i8 %x, 4
  ret i8 %sdiv
else:
  ret i8 poison
}

; if ult(add(x,3),7); srem(x,4) => x
; CHECK-LABEL: @divisions_11(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @divisions_11(i8 %x) {
  %add = add i8 %x, 3
  %ult = icmp ult i8 %add, 7
  br i1 %ult, label %then, label %else
then:
  %srem = srem i8 %x, 4
  ret i8 %srem
else:
  ret i8 poison
}

; if sle(x,0); sdiv(x,3)
; CHECK-LABEL: @divisions_12(
; CHECK: sub i8 0, %x
; CHECK: udiv i8
; CHECK: sub
define i8 @divisions_12(i8 %x) {
  %sle = icmp sle i8 %x, 0
  br i1 %sle, label %then, label %else
then:
  %sdiv = sdiv i8 %x, 3
  ret i8 %sdiv
else:
  ret i8 poison
}

; if sge(x,0); srem(x,-3)
; CHECK-LABEL: @divisions_13(
; CHECK: urem i8
; CHECK-NOT: sub i8 0, %srem
define i8 @divisions_13(i8 %x) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %srem = srem i8 %x, -3
  ret i8 %srem
else:
  ret i8 poison
}

; if ult(add(n,128),256); if ult(add(o,128),256); sdiv(n,o)
; -128 / -1 does not fit in i8.
; CHECK-LABEL: @divisions_14(
; CHECK: sdiv i16
define i32 @divisions_14(i32 %n, i32 %o) {
  %add = add i32 %n, 128
  %ult = icmp ult i32 %add, 256
  br i1 %ult, label %then, label %else
then:
  %add2 = add i32 %o, 128
  %ult2 = icmp ult i32 %add2, 256
  br i1 %ult2, label %then2, label %else
then2:
  %sdiv = sdiv i32 %n, %o
  ret i32 %sdiv
else:
  ret i32 poison
}

; if ult(add(n,127),255); if ult(add(o,128),256); sdiv(n,o)
; CHECK-LABEL: @divisions_15(
; CHECK: sdiv i8
define i32 @divisions_15(i32 %n, i32 %o) {
  %add = add i32 %n, 127
  %ult = icmp ult i32 %add, 255
  br i1 %ult, label %then, label %else
then:
  %add2 = add i32 %o, 128
  %ult2 = icmp ult i32 %add2, 256
  br i1 %ult2, label %then2, label %else
then2:
  %sdiv = sdiv i32 %n, %o
  ret i32 %sdiv
else:
  ret i32 poison
}

; if sge(x,0); abs(x,false) => x
; CHECK-LABEL: @calls_1(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @calls_1(i8 %x) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %abs
else:
  ret i8 poison
}

; if sle(x,0); abs(x,true)
; CHECK-LABEL: @calls_2(
; CHECK: sub nsw i8 0, %x
define i8 @calls_2(i8 %x) {
  %sle = icmp sle i8 %x, 0
  br i1 %sle, label %then, label %else
then:
  %abs = call i8 @llvm.abs(i8 %x, i1 true)
  ret i8 %abs
else:
  ret i8 poison
}

; if ne(x,-128); abs(x,false)
; CHECK-LABEL: @calls_3(
; CHECK: @llvm.abs.i8(i8 %x, i1 true)
define i8 @calls_3(i8 %x) {
  %ne = icmp ne i8 %x, -128
  br i1 %ne, label %then, label %else
then:
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %abs
else:
  ret i8 poison
}

; if ult(x,5); ucmp.i8(x,5) => -1
; CHECK-LABEL: @calls_4(
; CHECK: then:
; CHECK: ret i8 -1{{$}}
; CHECK: else:
define i8 @calls_4(i8 %x) {
  %ult = icmp ult i8 %x, 5
  br i1 %ult, label %then, label %else
then:
  %ucmp = call i8 @llvm.ucmp(i8 %x, i8 5)
  ret i8 %ucmp
else:
  ret i8 poison
}

; if sgt(x,5); scmp.i8(x,5) => 1
; CHECK-LABEL: @calls_5(
; CHECK: then:
; CHECK: ret i8 1{{$}}
; CHECK: else:
define i8 @calls_5(i8 %x) {
  %sgt = icmp sgt i8 %x, 5
  br i1 %sgt, label %then, label %else
then:
  %scmp = call i8 @llvm.scmp(i8 %x, i8 5)
  ret i8 %scmp
else:
  ret i8 poison
}

; if ule(x,5); umax(x,5) => 5
; CHECK-LABEL: @calls_6(
; CHECK: then:
; CHECK: ret i8 5{{$}}
; CHECK: else:
define i8 @calls_6(i8 %x) {
  %ule = icmp ule i8 %x, 5
  br i1 %ule, label %then, label %else
then:
  %umax = call i8 @llvm.umax(i8 %x, i8 5)
  ret i8 %umax
else:
  ret i8 poison
}

; if sle(x,5); smin(x,5) => x
; CHECK-LABEL: @calls_7(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @calls_7(i8 %x) {
  %sle = icmp sle i8 %x, 5
  br i1 %sle, label %then, label %else
then:
  %smin = call i8 @llvm.smin(i8 %x, i8 5)
  ret i8 %smin
else:
  ret i8 poison
}

; if sge(x,0); smin(x,5)
; CHECK-LABEL: @calls_8(
; CHECK: @llvm.umin
define i8 @calls_8(i8 %x) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %smin = call i8 @llvm.smin(i8 %x, i8 5)
  ret i8 %smin
else:
  ret i8 poison
}

; if ult(x,100); uadd.sat(x,5)
; CHECK-LABEL: @calls_9(
; CHECK: add nuw nsw i8 %x, 5
define i8 @calls_9(i8 %x) {
  %ult = icmp ult i8 %x, 100
  br i1 %ult, label %then, label %else
then:
  %uadd_sat = call i8 @llvm.uadd.sat(i8 %x, i8 5)
  ret i8 %uadd_sat
else:
  ret i8 poison
}

; if ult(x,100); sadd.sat(x,29) stays
; CHECK-LABEL: @calls_10(
; CHECK: ret i8 %sadd_sat
define i8 @calls_10(i8 %x) {
  %ult = icmp ult i8 %x, 100
  br i1 %ult, label %then, label %else
then:
  %sadd_sat = call i8 @llvm.sadd.sat(i8 %x, i8 29)
  ret i8 %sadd_sat
else:
  ret i8 poison
}

; if ugt(x,5); usub.sat(x,5)
; CHECK-LABEL: @calls_11(
; CHECK: sub nuw i8 %x, 5
define i8 @calls_11(i8 %x) {
  %ugt = icmp ugt i8 %x, 5
  br i1 %ugt, label %then, label %else
then:
  %usub_sat = call i8 @llvm.usub.sat(i8 %x, i8 5)
  ret i8 %usub_sat
else:
  ret i8 poison
}

; if sge(x,0); ssub.sat(x,5)
; CHECK-LABEL: @calls_12(
; CHECK: sub nsw i8 %x, 5
define i8 @calls_12(i8 %x) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %ssub_sat = call i8 @llvm.ssub.sat(i8 %x, i8 5)
  ret i8 %ssub_sat
else:
  ret i8 poison
}

; if ult(x,100); uadd.with.overflow(x,5)
; CHECK-LABEL: @calls_13(
; CHECK: add nuw nsw i8 %x, 5
; CHECK: insertvalue { i8, i1 } { i8 poison, i1 false }
define { i8, i1 } @calls_13(i8 %x) {
  %ult = icmp ult i8 %x, 100
  br i1 %ult, label %then, label %else
then:
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 5)
  ret { i8, i1 } %uadd
else:
  ret { i8, i1 } poison
}

; if ne(p,null); use(p)
; CHECK-LABEL: @calls_14(
; CHECK: @use(ptr nonnull %p)
define void @calls_14(ptr %p) {
  %ne = icmp ne ptr %p, null
  br i1 %ne, label %then, label %else
then:
  call void (...) @use(ptr %p)
  ret void
else:
  ret void
}

; if ult(x,10); ult(x,10) => true
; CHECK-LABEL: @conditions_1(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_1(i8 %x) {
  %ult = icmp ult i8 %x, 10
  br i1 %ult, label %then, label %else
then:
  ret i1 %ult
else:
  ret i1 poison
}

; if ult(x,y); eq(x,-1) => false
; CHECK-LABEL: @conditions_2(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_2(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %eq = icmp eq i8 %x, -1
  ret i1 %eq
else:
  ret i1 poison
}

; if ult(x,5); if ugt(y,9); ult(x,y) => true
; CHECK-LABEL: @conditions_3(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_3(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, 5
  br i1 %ult, label %then, label %else
then:
  %ugt = icmp ugt i8 %y, 9
  br i1 %ugt, label %then2, label %else
then2:
  %ult2 = icmp ult i8 %x, %y
  ret i1 %ult2
else:
  ret i1 poison
}

; if or(eq(x,3),eq(x,5)); ult(x,6) => true
; CHECK-LABEL: @conditions_4(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_4(i8 %x) {
  %eq = icmp eq i8 %x, 3
  %eq2 = icmp eq i8 %x, 5
  %or = or i1 %eq, %eq2
  br i1 %or, label %then, label %else
then:
  %ult = icmp ult i8 %x, 6
  ret i1 %ult
else:
  ret i1 poison
}

; if or(eq(x,3),c); ult(x,6) stays
; CHECK-LABEL: @conditions_5(
; CHECK: ret i1 %ult
define i1 @conditions_5(i8 %x, i1 %c) {
  %eq = icmp eq i8 %x, 3
  %or = or i1 %eq, %c
  br i1 %or, label %then, label %else
then:
  %ult = icmp ult i8 %x, 6
  ret i1 %ult
else:
  ret i1 poison
}

; if not(or(ult(x,3),c)); ugt(x,2) => true
; CHECK-LABEL: @conditions_6(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_6(i8 %x, i1 %c) {
  %ult = icmp ult i8 %x, 3
  %or = or i1 %ult, %c
  %not = xor i1 %or, true
  br i1 %not, label %then, label %else
then:
  %ugt = icmp ugt i8 %x, 2
  ret i1 %ugt
else:
  ret i1 poison
}

; if ult(or(x,y),8); ult(x,9) => true
; CHECK-LABEL: @conditions_7(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_7(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %ult = icmp ult i8 %or, 8
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, 9
  ret i1 %ult2
else:
  ret i1 poison
}

; if ugt(and(x,y),8); ugt(x,7) => true
; CHECK-LABEL: @conditions_8(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_8(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %ugt = icmp ugt i8 %and, 8
  br i1 %ugt, label %then, label %else
then:
  %ugt2 = icmp ugt i8 %x, 7
  ret i1 %ugt2
else:
  ret i1 poison
}

; if ult(and(x,y),8); ult(x,9) stays
; CHECK-LABEL: @conditions_9(
; CHECK: ret i1 %ult2
define i1 @conditions_9(i8 %x, i8 %y) {
  %and = and i8 %x, %y
  %ult = icmp ult i8 %and, 8
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, 9
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(x,8); ult(add(x,2),10) => true
; CHECK-LABEL: @conditions_10(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_10(i8 %x) {
  %ult = icmp ult i8 %x, 8
  br i1 %ult, label %then, label %else
then:
  %add = add i8 %x, 2
  %ult2 = icmp ult i8 %add, 10
  ret i1 %ult2
else:
  ret i1 poison
}

; if trunc.i1(x); eq(x,0) => false
; CHECK-LABEL: @conditions_11(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_11(i8 %x) {
  %trunc = trunc i8 %x to i1
  br i1 %trunc, label %then, label %else
then:
  %eq = icmp eq i8 %x, 0
  ret i1 %eq
else:
  ret i1 poison
}

; if not(trunc.i1(x)); eq(x,-1) => false
; CHECK-LABEL: @conditions_12(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_12(i8 %x) {
  %trunc = trunc i8 %x to i1
  %not = xor i1 %trunc, true
  br i1 %not, label %then, label %else
then:
  %eq = icmp eq i8 %x, -1
  ret i1 %eq
else:
  ret i1 poison
}

; if trunc.nuw.i1(x); eq(x,1) => true
; CHECK-LABEL: @conditions_13(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_13(i8 %x) {
  %trunc = trunc nuw i8 %x to i1
  br i1 %trunc, label %then, label %else
then:
  %eq = icmp eq i8 %x, 1
  ret i1 %eq
else:
  ret i1 poison
}

; if ult(trunc.nuw.i8(s),5); ult(s,5) => true
; CHECK-LABEL: @conditions_14(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_14(i16 %s) {
  %trunc = trunc nuw i16 %s to i8
  %ult = icmp ult i8 %trunc, 5
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i16 %s, 5
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(trunc.i8(s),5); ult(s,5) stays
; CHECK-LABEL: @conditions_15(
; CHECK: ret i1 %ult2
define i1 @conditions_15(i16 %s) {
  %trunc = trunc i16 %s to i8
  %ult = icmp ult i8 %trunc, 5
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i16 %s, 5
  ret i1 %ult2
else:
  ret i1 poison
}

; if ugt(urem(x,y),5); ugt(x,5) => true
; CHECK-LABEL: @conditions_16(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_16(i8 %x, i8 %y) {
  %urem = urem i8 %x, %y
  %ugt = icmp ugt i8 %urem, 5
  br i1 %ugt, label %then, label %else
then:
  %ugt2 = icmp ugt i8 %x, 5
  ret i1 %ugt2
else:
  ret i1 poison
}

; if eq(ctpop(x),3); ult(x,7) => false
; CHECK-LABEL: @conditions_17(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_17(i8 %x) {
  %ctpop = call i8 @llvm.ctpop(i8 %x)
  %eq = icmp eq i8 %ctpop, 3
  br i1 %eq, label %then, label %else
then:
  %ult = icmp ult i8 %x, 7
  ret i1 %ult
else:
  ret i1 poison
}

; if eq(and(x,-16),32); ult(x,48) => true
; CHECK-LABEL: @conditions_18(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_18(i8 %x) {
  %and = and i8 %x, -16
  %eq = icmp eq i8 %and, 32
  br i1 %eq, label %then, label %else
then:
  %ult = icmp ult i8 %x, 48
  ret i1 %ult
else:
  ret i1 poison
}

; if ne(and(x,-16),0); ult(x,16) => false
; CHECK-LABEL: @conditions_19(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_19(i8 %x) {
  %and = and i8 %x, -16
  %ne = icmp ne i8 %and, 0
  br i1 %ne, label %then, label %else
then:
  %ult = icmp ult i8 %x, 16
  ret i1 %ult
else:
  ret i1 poison
}

; if slt(ashr(x,2),3); slt(x,12) => true
; CHECK-LABEL: @conditions_20(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_20(i8 %x) {
  %ashr = ashr i8 %x, 2
  %slt = icmp slt i8 %ashr, 3
  br i1 %slt, label %then, label %else
then:
  %slt2 = icmp slt i8 %x, 12
  ret i1 %slt2
else:
  ret i1 poison
}

; if slt(ashr(x,2),3); slt(x,11) stays
; CHECK-LABEL: @conditions_21(
; CHECK: ret i1 %slt2
define i1 @conditions_21(i8 %x) {
  %ashr = ashr i8 %x, 2
  %slt = icmp slt i8 %ashr, 3
  br i1 %slt, label %then, label %else
then:
  %slt2 = icmp slt i8 %x, 11
  ret i1 %slt2
else:
  ret i1 poison
}

; if not(field(uadd.with.overflow(x,10),1)); ult(x,246) => true
; CHECK-LABEL: @conditions_22(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_22(i8 %x) {
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 10)
  %field = extractvalue { i8, i1 } %uadd, 1
  %not = xor i1 %field, true
  br i1 %not, label %then, label %else
then:
  %ult = icmp ult i8 %x, 246
  ret i1 %ult
else:
  ret i1 poison
}

; if field(uadd.with.overflow(x,10),1); ult(x,246) => false
; CHECK-LABEL: @conditions_23(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_23(i8 %x) {
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 10)
  %field = extractvalue { i8, i1 } %uadd, 1
  br i1 %field, label %then, label %else
then:
  %ult = icmp ult i8 %x, 246
  ret i1 %ult
else:
  ret i1 poison
}

; use(sub(x,y)); if ne(x,y); eq(sub(x,y),0) => false
; CHECK-LABEL: @conditions_24(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_24(i8 %x, i8 %y) {
  %sub = sub i8 %x, %y
  call void (...) @use(i8 %sub)
  %ne = icmp ne i8 %x, %y
  br i1 %ne, label %then, label %else
then:
  %eq = icmp eq i8 %sub, 0
  ret i1 %eq
else:
  ret i1 poison
}

; use(sub(ptrtoint.i64(p),ptrtoint.i64(q))); if eq(p,q); sub(ptrtoint.i64(p),ptrtoint.i64(q)) => 0
; CHECK-LABEL: @conditions_25(
; CHECK: then:
; CHECK: ret i64 0{{$}}
; CHECK: else:
define i64 @conditions_25(ptr %p, ptr %q) {
  %ptrtoint = ptrtoint ptr %p to i64
  %ptrtoint2 = ptrtoint ptr %q to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  call void (...) @use(i64 %sub)
  %eq = icmp eq ptr %p, %q
  br i1 %eq, label %then, label %else
then:
  ret i64 %sub
else:
  ret i64 poison
}

; use(mul(x,3)); if eq(x,4); mul(x,3) => 12
; CHECK-LABEL: @conditions_26(
; CHECK: then:
; CHECK: ret i8 12{{$}}
; CHECK: else:
define i8 @conditions_26(i8 %x) {
  %mul = mul i8 %x, 3
  call void (...) @use(i8 %mul)
  %eq = icmp eq i8 %x, 4
  br i1 %eq, label %then, label %else
then:
  ret i8 %mul
else:
  ret i8 poison
}

; use(zext.i16(x)); if ult(x,4); ult(zext.i16(x),4) => true
; CHECK-LABEL: @conditions_27(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @conditions_27(i8 %x) {
  %zext = zext i8 %x to i16
  call void (...) @use(i16 %zext)
  %ult = icmp ult i8 %x, 4
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i16 %zext, 4
  ret i1 %ult2
else:
  ret i1 poison
}

; assume(ult(x,5)); ugt(x,7) => false
; CHECK-LABEL: @conditions_28(
; CHECK: ret i1 false
define i1 @conditions_28(i8 %x) {
  %ult = icmp ult i8 %x, 5
  call void @llvm.assume(i1 %ult)
  %ugt = icmp ugt i8 %x, 7
  ret i1 %ugt
}

; use(load.i8(gep.inbounds(p,l))); if c; eq(p,null) => false
; CHECK-LABEL: @conditions_29(
; CHECK: then:
; CHECK: ret i1 false
; CHECK: else:
define i1 @conditions_29(ptr %p, i64 %l, i1 %c) {
  %gep = getelementptr inbounds i8, ptr %p, i64 %l
  %load = load i8, ptr %gep
  call void (...) @use(i8 %load)
  br i1 %c, label %then, label %else
then:
  %eq = icmp eq ptr %p, null
  ret i1 %eq
else:
  ret i1 poison
}

; use(load.i8(p)); if c; eq(p,null), where null is valid, stays
; CHECK-LABEL: @conditions_30(
; CHECK: ret i1 %eq
define i1 @conditions_30(ptr %p, i1 %c) null_pointer_is_valid {
  %load = load i8, ptr %p
  call void (...) @use(i8 %load)
  br i1 %c, label %then, label %else
then:
  %eq = icmp eq ptr %p, null
  ret i1 %eq
else:
  ret i1 poison
}

; use(memset(p,0,0)); if c; eq(p,null) stays
; CHECK-LABEL: @conditions_31(
; CHECK: ret i1 %eq
define i1 @conditions_31(ptr %p, i1 %c) {
  %memset = call ptr @memset(ptr %p, i32 0, i64 0)
  call void (...) @use(ptr %memset)
  br i1 %c, label %then, label %else
then:
  %eq = icmp eq ptr %p, null
  ret i1 %eq
else:
  ret i1 poison
}

; ult(select(ult(X,9),X,3),9) => true
; CHECK-LABEL: @definitions_1(
; CHECK: ret i1 true
define i1 @definitions_1(i8 noundef %X) {
  %ult = icmp ult i8 %X, 9
  %select = select i1 %ult, i8 %X, i8 3
  %ult2 = icmp ult i8 %select, 9
  ret i1 %ult2
}

; slt(select(slt(and(X,7),Y),and(X,7),Y),8) => true
; CHECK-LABEL: @definitions_2(
; CHECK: ret i1 true
define i1 @definitions_2(i8 noundef %X, i8 noundef %Y) {
  %and = and i8 %X, 7
  %slt = icmp slt i8 %and, %Y
  %select = select i1 %slt, i8 %and, i8 %Y
  %slt2 = icmp slt i8 %select, 8
  ret i1 %slt2
}

; ult(select(ult(and(X,7),Y),and(X,7),Y),8) => true
; CHECK-LABEL: @definitions_3(
; CHECK: ret i1 true
define i1 @definitions_3(i8 noundef %X, i8 noundef %Y) {
  %and = and i8 %X, 7
  %ult = icmp ult i8 %and, %Y
  %select = select i1 %ult, i8 %and, i8 %Y
  %ult2 = icmp ult i8 %select, 8
  ret i1 %ult2
}

; sgt(select(sgt(and(X,7),Y),and(X,7),Y),-1) => true
; CHECK-LABEL: @definitions_4(
; CHECK: ret i1 true
define i1 @definitions_4(i8 noundef %X, i8 noundef %Y) {
  %and = and i8 %X, 7
  %sgt = icmp sgt i8 %and, %Y
  %select = select i1 %sgt, i8 %and, i8 %Y
  %sgt2 = icmp sgt i8 %select, -1
  ret i1 %sgt2
}

; ult(select(slt(srem(X,8),0),neg(srem(X,8)),srem(X,8)),8) => true
; CHECK-LABEL: @definitions_5(
; CHECK: ret i1 true
define i1 @definitions_5(i8 noundef %X) {
  %srem = srem i8 %X, 8
  %slt = icmp slt i8 %srem, 0
  %neg = sub i8 0, %srem
  %select = select i1 %slt, i8 %neg, i8 %srem
  %ult = icmp ult i8 %select, 8
  ret i1 %ult
}

; sge(add.nsw(X,select(slt(X,0),-128,0)),-128) => true
; CHECK-LABEL: @definitions_6(
; CHECK: ret i1 true
define i1 @definitions_6(i8 noundef %X) {
  %slt = icmp slt i8 %X, 0
  %select = select i1 %slt, i8 -128, i8 0
  %add = add nsw i8 %X, %select
  %sge = icmp sge i8 %add, -128
  ret i1 %sge
}

; ult(add(X,select(ult(X,10),100,-10)),246) => true
; CHECK-LABEL: @definitions_7(
; CHECK: ret i1 true
define i1 @definitions_7(i8 noundef %X) {
  %ult = icmp ult i8 %X, 10
  %select = select i1 %ult, i8 100, i8 -10
  %add = add i8 %X, %select
  %ult2 = icmp ult i8 %add, 246
  ret i1 %ult2
}

; ult(umin(x,9),10) => true
; CHECK-LABEL: @definitions_8(
; CHECK: ret i1 true
define i1 @definitions_8(i8 %x) {
  %umin = call i8 @llvm.umin(i8 %x, i8 9)
  %ult = icmp ult i8 %umin, 10
  ret i1 %ult
}

; ult(field(uadd.with.overflow(and(x,7),1),0),9) => true
; CHECK-LABEL: @definitions_9(
; CHECK: ret i1 true
define i1 @definitions_9(i8 %x) {
  %and = and i8 %x, 7
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %and, i8 1)
  %field = extractvalue { i8, i1 } %uadd, 0
  %ult = icmp ult i8 %field, 9
  ret i1 %ult
}

; ult(field(setfield(pair,and(x,7),0),0),8) => true
; CHECK-LABEL: @definitions_10(
; CHECK: ret i1 true
define i1 @definitions_10(i8 %x, { i8, i8 } %pair) {
  %and = and i8 %x, 7
  %setfield = insertvalue { i8, i8 } %pair, i8 %and, 0
  %field = extractvalue { i8, i8 } %setfield, 0
  %ult = icmp ult i8 %field, 8
  ret i1 %ult
}

; ult(insert(and(u,7),and(x,3),0),8) => true
; CHECK-LABEL: @definitions_11(
; CHECK: ret <2 x i1> splat (i1 true)
define <2 x i1> @definitions_11(<2 x i8> %u, i8 %x) {
  %and = and <2 x i8> %u, splat (i8 7)
  %and2 = and i8 %x, 3
  %insert = insertelement <2 x i8> %and, i8 %and2, i32 0
  %ult = icmp ult <2 x i8> %insert, splat (i8 8)
  ret <2 x i1> %ult
}

; ult(select(m,<1,2>,<3,4>),5) => true
; CHECK-LABEL: @definitions_12(
; CHECK: ret <2 x i1> splat (i1 true)
define <2 x i1> @definitions_12(<2 x i1> %m) {
  %select = select <2 x i1> %m, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  %ult = icmp ult <2 x i8> %select, splat (i8 5)
  ret <2 x i1> %ult
}

; if eq(p,@cell); ne(p,null) => true
; CHECK-LABEL: @pointers_1(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @pointers_1(ptr %p) {
  %eq = icmp eq ptr %p, @cell
  br i1 %eq, label %then, label %else
then:
  %ne = icmp ne ptr %p, null
  ret i1 %ne
else:
  ret i1 poison
}

; use(p); if eq(p,@cell); p => p
; It may lie just past another object.
; CHECK-LABEL: @pointers_2(
; CHECK: then:
; CHECK: ret ptr %p{{$}}
; CHECK: else:
define ptr @pointers_2(ptr %p) {
  call void (...) @use(ptr %p)
  %eq = icmp eq ptr %p, @cell
  br i1 %eq, label %then, label %else
then:
  ret ptr %p
else:
  ret ptr poison
}

; use(p); if eq(p,null); p => null
; CHECK-LABEL: @pointers_3(
; CHECK: then:
; CHECK: ret ptr null
; CHECK: else:
define ptr @pointers_3(ptr %p) {
  call void (...) @use(ptr %p)
  %eq = icmp eq ptr %p, null
  br i1 %eq, label %then, label %else
then:
  ret ptr %p
else:
  ret ptr poison
}

; use(p); if eq(p,null); p, where null is valid, => p
; CHECK-LABEL: @pointers_4(
; CHECK: then:
; CHECK: ret ptr %p{{$}}
; CHECK: else:
define ptr @pointers_4(ptr %p) null_pointer_is_valid {
  call void (...) @use(ptr %p)
  %eq = icmp eq ptr %p, null
  br i1 %eq, label %then, label %else
then:
  ret ptr %p
else:
  ret ptr poison
}

declare void @use(...)
declare ptr @memset(ptr, i32, i64)
