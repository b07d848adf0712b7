; Truncated expressions, tests of bits, and tables.
; RUN: opt -passes=aggressive-instcombine -S %s | FileCheck %s

target datalayout = "e-n8:16:32:64"
@pairs = constant [4 x i8] c"abab"
@positions = constant [8 x i8] c"\00\01\06\02\07\05\04\03"
@scrambled = constant [8 x i8] c"\00\01\06\02\07\05\03\04"

; trunc.i8(add.nuw(zext.i32(x),sext.i32(y)))
; CHECK-LABEL: @narrow_1(
; CHECK: add i8 %x, %y
define i8 @narrow_1(i8 %x, i8 %y) {
  %zext = zext i8 %x to i32
  %sext = sext i8 %y to i32
  %add = add nuw i32 %zext, %sext
  %trunc = trunc i32 %add to i8
  ret i8 %trunc
}

; trunc.i8(select(c,zext.i32(x),300))
; CHECK-LABEL: @narrow_2(
; CHECK: select i1 %c, i8 %x, i8 44
define i8 @narrow_2(i8 %x, i1 %c) {
  %zext = zext i8 %x to i32
  %select = select i1 %c, i32 %zext, i32 300
  %trunc = trunc i32 %select to i8
  ret i8 %trunc
}

; trunc.i8(lshr(zext.i32(x),3))
; CHECK-LABEL: @narrow_3(
; CHECK: lshr i8 %x, 3
define i8 @narrow_3(i8 %x) {
  %zext = zext i8 %x to i32
  %lshr = lshr i32 %zext, 3
  %trunc = trunc i32 %lshr to i8
  ret i8 %trunc
}

; trunc.i8(lshr(zext.i32(s),3))
; CHECK-LABEL: @narrow_4(
; CHECK: lshr i16 %s, 3
; CHECK: trunc i16
define i8 @narrow_4(i16 %s) {
  %zext = zext i16 %s to i32
  %lshr = lshr i32 %zext, 3
  %trunc = trunc i32 %lshr to i8
  ret i8 %trunc
}

; trunc.i8(ashr(sext.i32(x),3))
; CHECK-LABEL: @narrow_5(
; CHECK: ashr i8 %x, 3
define i8 @narrow_5(i8 %x) {
  %sext = sext i8 %x to i32
  %ashr = ashr i32 %sext, 3
  %trunc = trunc i32 %ashr to i8
  ret i8 %trunc
}

; trunc.i8(ashr(zext.i32(x),3))
; CHECK-LABEL: @narrow_6(
; CHECK: ashr i16
define i8 @narrow_6(i8 %x) {
  %zext = zext i8 %x to i32
  %ashr = ashr i32 %zext, 3
  %trunc = trunc i32 %ashr to i8
  ret i8 %trunc
}

; trunc.i8(shl(zext.i32(x),9))
; CHECK-LABEL: @narrow_7(
; CHECK: shl i16
define i8 @narrow_7(i8 %x) {
  %zext = zext i8 %x to i32
  %shl = shl i32 %zext, 9
  %trunc = trunc i32 %shl to i8
  ret i8 %trunc
}

; trunc.i8(udiv(zext.i32(x),zext.i32(y)))
; CHECK-LABEL: @narrow_8(
; CHECK: udiv i8 %x, %y
define i8 @narrow_8(i8 %x, i8 %y) {
  %zext = zext i8 %x to i32
  %zext2 = zext i8 %y to i32
  %udiv = udiv i32 %zext, %zext2
  %trunc = trunc i32 %udiv to i8
  ret i8 %trunc
}

; trunc.i8(udiv(sext.i32(x),zext.i32(y)))
; CHECK-LABEL: @narrow_9(
; CHECK: udiv i32
define i8 @narrow_9(i8 %x, i8 %y) {
  %sext = sext i8 %x to i32
  %zext = zext i8 %y to i32
  %udiv = udiv i32 %sext, %zext
  %trunc = trunc i32 %udiv to i8
  ret i8 %trunc
}

; trunc.i8(sdiv(sext.i32(x),sext.i32(y)))
; CHECK-LABEL: @narrow_10(
; CHECK: sdiv i32
define i8 @narrow_10(i8 %x, i8 %y) {
  %sext = sext i8 %x to i32
  %sext2 = sext i8 %y to i32
  %sdiv = sdiv i32 %sext, %sext2
  %trunc = trunc i32 %sdiv to i8
  ret i8 %trunc
}

; trunc.i8(extract(insert(zext.v2i32(u),zext.i32(x),n),o))
; CHECK-LABEL: @narrow_11(
; CHECK: insertelement <2 x i8> %u, i8 %x
define i8 @narrow_11(<2 x i8> %u, i8 %x, i32 %n, i32 %o) {
  %zext = zext <2 x i8> %u to <2 x i32>
  %zext2 = zext i8 %x to i32
  %insert = insertelement <2 x i32> %zext, i32 %zext2, i32 %n
  %extract = extractelement <2 x i32> %insert, i32 %o
  %trunc = trunc i32 %extract to i8
  ret i8 %trunc
}

; use(add(zext.i32(x),1)); trunc.i8(add(zext.i32(x),1))
; CHECK-LABEL: @narrow_12(
; CHECK: trunc i32
define i8 @narrow_12(i8 %x) {
  %zext = zext i8 %x to i32
  %add = add i32 %zext, 1
  call void (...) @use(i32 %add)
  %trunc = trunc i32 %add to i8
  ret i8 %trunc
}

; use(zext.i32(x)); trunc.i8(add(zext.i32(x),1))
; CHECK-LABEL: @narrow_13(
; CHECK: add i8 %x, 1
define i8 @narrow_13(i8 %x) {
  %zext = zext i8 %x to i32
  call void (...) @use(i32 %zext)
  %add = add i32 %zext, 1
  %trunc = trunc i32 %add to i8
  ret i8 %trunc
}

; trunc.i7(add(zext.i32(x),1))
; CHECK-LABEL: @narrow_14(
; CHECK: add i32
define i7 @narrow_14(i8 %x) {
  %zext = zext i8 %x to i32
  %add = add i32 %zext, 1
  %trunc = trunc i32 %add to i7
  ret i7 %trunc
}

; and(or(lshr(x,3),lshr(x,5)),1)
; CHECK-LABEL: @tests_1(
; CHECK: and i8 %x, 40
; CHECK: icmp ne
define i8 @tests_1(i8 %x) {
  %lshr = lshr i8 %x, 3
  %lshr2 = lshr i8 %x, 5
  %or = or i8 %lshr, %lshr2
  %and = and i8 %or, 1
  ret i8 %and
}

; and(and(lshr(x,3),1),lshr(x,5))
; CHECK-LABEL: @tests_2(
; CHECK: and i8 %x, 40
; CHECK: icmp eq i8 {{.*}}, 40
define i8 @tests_2(i8 %x) {
  %lshr = lshr i8 %x, 3
  %and = and i8 %lshr, 1
  %lshr2 = lshr i8 %x, 5
  %and2 = and i8 %and, %lshr2
  ret i8 %and2
}

; and(or(lshr(x,3),lshr(y,5)),1)
; CHECK-LABEL: @tests_3(
; CHECK-NOT: icmp
; CHECK: ret
define i8 @tests_3(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 3
  %lshr2 = lshr i8 %y, 5
  %or = or i8 %lshr, %lshr2
  %and = and i8 %or, 1
  ret i8 %and
}

; and(and(lshr(x,3),x),lshr(x,5))
; CHECK-LABEL: @tests_4(
; CHECK-NOT: icmp
; CHECK: ret
define i8 @tests_4(i8 %x) {
  %lshr = lshr i8 %x, 3
  %and = and i8 %lshr, %x
  %lshr2 = lshr i8 %x, 5
  %and2 = and i8 %and, %lshr2
  ret i8 %and2
}

; eq(or(shl.nuw(x,y),z),0)
; CHECK-LABEL: @tests_5(
; CHECK: or i8 %x, %z
define i1 @tests_5(i8 %x, i8 %y, i8 %z) {
  %shl = shl nuw i8 %x, %y
  %or = or i8 %shl, %z
  %eq = icmp eq i8 %or, 0
  ret i1 %eq
}

; eq(or(shl(x,y),z),0)
; CHECK-LABEL: @tests_6(
; CHECK: shl i8
define i1 @tests_6(i8 %x, i8 %y, i8 %z) {
  %shl = shl i8 %x, %y
  %or = or i8 %shl, %z
  %eq = icmp eq i8 %or, 0
  ret i1 %eq
}

; load.i8(gep.i16(@pairs,l)) => 97
; CHECK-LABEL: @tables_1(
; CHECK: ret i8 97{{$}}
define i8 @tables_1(i64 %l) {
  %gep = getelementptr i16, ptr @pairs, i64 %l
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.i8(gep(gep.i16(@pairs,l),1)) => 98
; CHECK-LABEL: @tables_2(
; CHECK: ret i8 98{{$}}
define i8 @tables_2(i64 %l) {
  %gep = getelementptr i16, ptr @pairs, i64 %l
  %gep2 = getelementptr i8, ptr %gep, i64 1
  %load = load i8, ptr %gep2
  ret i8 %load
}

; load.i8(gep(@pairs,l))
; CHECK-LABEL: @tables_3(
; CHECK: load i8
define i8 @tables_3(i64 %l) {
  %gep = getelementptr i8, ptr @pairs, i64 %l
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.i8(gep(@positions,zext.i64(lshr(mul(and(neg(X),X),29),5))))
; CHECK-LABEL: @tables_4(
; CHECK: @llvm.cttz.i8(i8 %X, i1 true)
; CHECK: select i1 {{.*}}, i8 0,
define i8 @tables_4(i8 noundef %X) {
  %neg = sub i8 0, %X
  %and = and i8 %neg, %X
  %mul = mul i8 %and, 29
  %lshr = lshr i8 %mul, 5
  %zext = zext i8 %lshr to i64
  %gep = getelementptr i8, ptr @positions, i64 %zext
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.i8(gep(@scrambled,zext.i64(lshr(mul(and(neg(X),X),29),5))))
; CHECK-LABEL: @tables_5(
; CHECK: load i8
define i8 @tables_5(i8 noundef %X) {
  %neg = sub i8 0, %X
  %and = and i8 %neg, %X
  %mul = mul i8 %and, 29
  %lshr = lshr i8 %mul, 5
  %zext = zext i8 %lshr to i64
  %gep = getelementptr i8, ptr @scrambled, i64 %zext
  %load = load i8, ptr %gep
  ret i8 %load
}

declare void @use(...)
