; Comparisons that follow from those that dominate them. An operation is read as a sum only if it cannot wrap.
; RUN: opt -passes=constraint-elimination -S %s | FileCheck %s

; if ult(x,y); if ule(y,z); ult(x,z) => true
; CHECK-LABEL: @chains_1(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_1(i8 %x, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %ule = icmp ule i8 %y, %z
  br i1 %ule, label %then2, label %else
then2:
  %ult2 = icmp ult i8 %x, %z
  ret i1 %ult2
else:
  ret i1 poison
}

; if ule(x,y); if ule(y,z); ult(x,z) stays
; CHECK-LABEL: @chains_2(
; CHECK: ret i1 %ult
define i1 @chains_2(i8 %x, i8 %y, i8 %z) {
  %ule = icmp ule i8 %x, %y
  br i1 %ule, label %then, label %else
then:
  %ule2 = icmp ule i8 %y, %z
  br i1 %ule2, label %then2, label %else
then2:
  %ult = icmp ult i8 %x, %z
  ret i1 %ult
else:
  ret i1 poison
}

; if slt(x,y); if slt(y,z); sge(x,z) => false
; CHECK-LABEL: @chains_3(
; CHECK: then2:
; CHECK: ret i1 false
; CHECK: else:
define i1 @chains_3(i8 %x, i8 %y, i8 %z) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %slt2 = icmp slt i8 %y, %z
  br i1 %slt2, label %then2, label %else
then2:
  %sge = icmp sge i8 %x, %z
  ret i1 %sge
else:
  ret i1 poison
}

; if ult(x,y); if slt(y,z); ult(x,z) stays
; CHECK-LABEL: @chains_4(
; CHECK: ret i1 %ult2
define i1 @chains_4(i8 %x, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %slt = icmp slt i8 %y, %z
  br i1 %slt, label %then2, label %else
then2:
  %ult2 = icmp ult i8 %x, %z
  ret i1 %ult2
else:
  ret i1 poison
}

; if ule(x,y); if ule(y,x); eq(x,y) => true
; CHECK-LABEL: @chains_5(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_5(i8 %x, i8 %y) {
  %ule = icmp ule i8 %x, %y
  br i1 %ule, label %then, label %else
then:
  %ule2 = icmp ule i8 %y, %x
  br i1 %ule2, label %then2, label %else
then2:
  %eq = icmp eq i8 %x, %y
  ret i1 %eq
else:
  ret i1 poison
}

; if eq(x,y); if slt(y,z); slt(x,z) => true
; CHECK-LABEL: @chains_6(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_6(i8 %x, i8 %y, i8 %z) {
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %then, label %else
then:
  %slt = icmp slt i8 %y, %z
  br i1 %slt, label %then2, label %else
then2:
  %slt2 = icmp slt i8 %x, %z
  ret i1 %slt2
else:
  ret i1 poison
}

; if ne(x,0); if ule(x,y); ne(y,0) => true
; CHECK-LABEL: @chains_7(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_7(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  br i1 %ne, label %then, label %else
then:
  %ule = icmp ule i8 %x, %y
  br i1 %ule, label %then2, label %else
then2:
  %ne2 = icmp ne i8 %y, 0
  ret i1 %ne2
else:
  ret i1 poison
}

; if not(or(uge(x,y),uge(y,z))); ult(x,z) => true
; CHECK-LABEL: @chains_8(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_8(i8 %x, i8 %y, i8 %z) {
  %uge = icmp uge i8 %x, %y
  %uge2 = icmp uge i8 %y, %z
  %or = or i1 %uge, %uge2
  %not = xor i1 %or, true
  br i1 %not, label %then, label %else
then:
  %ult = icmp ult i8 %x, %z
  ret i1 %ult
else:
  ret i1 poison
}

; if ult.samesign(x,y); slt(x,y) => true
; CHECK-LABEL: @chains_9(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_9(i8 %x, i8 %y) {
  %ult = icmp samesign ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %slt = icmp slt i8 %x, %y
  ret i1 %slt
else:
  ret i1 poison
}

; if sge(y,0); if ult(x,y); slt(x,y) => true
; CHECK-LABEL: @chains_10(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_10(i8 %y, i8 %x) {
  %sge = icmp sge i8 %y, 0
  br i1 %sge, label %then, label %else
then:
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then2, label %else
then2:
  %slt = icmp slt i8 %x, %y
  ret i1 %slt
else:
  ret i1 poison
}

; if sge(x,0); if slt(x,y); ult(x,y) => true
; CHECK-LABEL: @chains_11(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_11(i8 %x, i8 %y) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then2, label %else
then2:
  %ult = icmp ult i8 %x, %y
  ret i1 %ult
else:
  ret i1 poison
}

; if ult(lshr(x,1),lshr(y,1)); slt(lshr(x,1),lshr(y,1)) => true
; CHECK-LABEL: @chains_12(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @chains_12(i8 %x, i8 %y) {
  %lshr = lshr i8 %x, 1
  %lshr2 = lshr i8 %y, 1
  %ult = icmp ult i8 %lshr, %lshr2
  br i1 %ult, label %then, label %else
then:
  %slt = icmp slt i8 %lshr, %lshr2
  ret i1 %slt
else:
  ret i1 poison
}

; assume(ult(x,y)); ule(add.nuw(x,1),y) => true
; CHECK-LABEL: @chains_13(
; CHECK: ret i1 true
define i1 @chains_13(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  call void @llvm.assume(i1 %ult)
  %add = add nuw i8 %x, 1
  %ule = icmp ule i8 %add, %y
  ret i1 %ule
}

; use(x); assume(ult(x,y)); ule(x,y) => true
; CHECK-LABEL: @chains_14(
; CHECK: ret i1 true
define i1 @chains_14(i8 %x, i8 %y) {
  call void (...) @use(i8 %x)
  %ult = icmp ult i8 %x, %y
  call void @llvm.assume(i1 %ult)
  %ule = icmp ule i8 %x, %y
  ret i1 %ule
}

; and(ult(x,y),ule(x,y)) => ult(x,y)
; CHECK-LABEL: @chains_15(
; CHECK: ret i1 %ult{{$}}
define i1 @chains_15(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  %ule = icmp ule i8 %x, %y
  %and = and i1 %ult, %ule
  ret i1 %and
}

; select(ult(x,y),ugt(x,y),false) => false
; CHECK-LABEL: @chains_16(
; CHECK: ret i1 false
define i1 @chains_16(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  %ugt = icmp ugt i8 %x, %y
  %select = select i1 %ult, i1 %ugt, i1 false
  ret i1 %select
}

; select(ule(x,y),ult(add.nuw(x,z),y),false) stays
; CHECK-LABEL: @chains_17(
; CHECK: ret i1 %select
define i1 @chains_17(i8 %x, i8 %y, i8 %z) {
  %ule = icmp ule i8 %x, %y
  %add = add nuw i8 %x, %z
  %ult = icmp ult i8 %add, %y
  %select = select i1 %ule, i1 %ult, i1 false
  ret i1 %select
}

; if ult(x,y); ule(add.nuw(x,1),y) => true
; CHECK-LABEL: @sums_1(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_1(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %add = add nuw i8 %x, 1
  %ule = icmp ule i8 %add, %y
  ret i1 %ule
else:
  ret i1 poison
}

; if ult(x,y); ule(add.nuw(x,2),y) stays
; CHECK-LABEL: @sums_2(
; CHECK: ret i1 %ule
define i1 @sums_2(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %add = add nuw i8 %x, 2
  %ule = icmp ule i8 %add, %y
  ret i1 %ule
else:
  ret i1 poison
}

; if ult(add(x,1),y); ult(x,y) stays
; CHECK-LABEL: @sums_3(
; CHECK: ret i1 %ult2
define i1 @sums_3(i8 %x, i8 %y) {
  %add = add i8 %x, 1
  %ult = icmp ult i8 %add, %y
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, %y
  ret i1 %ult2
else:
  ret i1 poison
}

; if slt(add.nsw(x,1),y); slt(x,y) => true
; CHECK-LABEL: @sums_4(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_4(i8 %x, i8 %y) {
  %add = add nsw i8 %x, 1
  %slt = icmp slt i8 %add, %y
  br i1 %slt, label %then, label %else
then:
  %slt2 = icmp slt i8 %x, %y
  ret i1 %slt2
else:
  ret i1 poison
}

; if ult(or.disjoint(x,1),y); ult(x,y) => true
; CHECK-LABEL: @sums_5(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_5(i8 %x, i8 %y) {
  %or = or disjoint i8 %x, 1
  %ult = icmp ult i8 %or, %y
  br i1 %ult, label %then, label %else
then:
  %ult2 = icmp ult i8 %x, %y
  ret i1 %ult2
else:
  ret i1 poison
}

; if uge(x,3); ult(add(x,-3),x) => true
; CHECK-LABEL: @sums_6(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_6(i8 %x) {
  %uge = icmp uge i8 %x, 3
  br i1 %uge, label %then, label %else
then:
  %add = add i8 %x, -3
  %ult = icmp ult i8 %add, %x
  ret i1 %ult
else:
  ret i1 poison
}

; if uge(x,2); ult(add(x,-3),x) stays
; CHECK-LABEL: @sums_7(
; CHECK: ret i1 %ult
define i1 @sums_7(i8 %x) {
  %uge = icmp uge i8 %x, 2
  br i1 %uge, label %then, label %else
then:
  %add = add i8 %x, -3
  %ult = icmp ult i8 %add, %x
  ret i1 %ult
else:
  ret i1 poison
}

; if sge(x,0); if sge(y,0); uge(add.nsw(x,y),x) => true
; CHECK-LABEL: @sums_8(
; CHECK: then2:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_8(i8 %x, i8 %y) {
  %sge = icmp sge i8 %x, 0
  br i1 %sge, label %then, label %else
then:
  %sge2 = icmp sge i8 %y, 0
  br i1 %sge2, label %then2, label %else
then2:
  %add = add nsw i8 %x, %y
  %uge = icmp uge i8 %add, %x
  ret i1 %uge
else:
  ret i1 poison
}

; if ult(x,y); ult(sub.nuw(x,z),y) => true
; CHECK-LABEL: @sums_9(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_9(i8 %x, i8 %y, i8 %z) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %sub = sub nuw i8 %x, %z
  %ult2 = icmp ult i8 %sub, %y
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(x,y); ult(shl.nuw(x,2),mul.nuw(y,4)) => true
; CHECK-LABEL: @sums_10(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_10(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %shl = shl nuw i8 %x, 2
  %mul = mul nuw i8 %y, 4
  %ult2 = icmp ult i8 %shl, %mul
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(x,y); ult(shl(x,2),mul.nuw(y,4)) stays
; CHECK-LABEL: @sums_11(
; CHECK: ret i1 %ult2
define i1 @sums_11(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %shl = shl i8 %x, 2
  %mul = mul nuw i8 %y, 4
  %ult2 = icmp ult i8 %shl, %mul
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(x,y); ult(zext.i16(x),zext.i16(y)) => true
; CHECK-LABEL: @sums_12(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_12(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %zext = zext i8 %x to i16
  %zext2 = zext i8 %y to i16
  %ult2 = icmp ult i16 %zext, %zext2
  ret i1 %ult2
else:
  ret i1 poison
}

; if slt(x,y); slt(zext.i16(x),zext.i16(y)) stays
; CHECK-LABEL: @sums_13(
; CHECK: ret i1 %slt2
define i1 @sums_13(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %zext = zext i8 %x to i16
  %zext2 = zext i8 %y to i16
  %slt2 = icmp slt i16 %zext, %zext2
  ret i1 %slt2
else:
  ret i1 poison
}

; if slt(x,y); slt(sext.i16(x),zext.nneg.i16(y)) => true
; CHECK-LABEL: @sums_14(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_14(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %sext = sext i8 %x to i16
  %zext = zext nneg i8 %y to i16
  %slt2 = icmp slt i16 %sext, %zext
  ret i1 %slt2
else:
  ret i1 poison
}

; if ult(s,t); ult(trunc.nuw.i8(s),trunc.nuw.i8(t)) => true
; CHECK-LABEL: @sums_15(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @sums_15(i16 %s, i16 %t) {
  %ult = icmp ult i16 %s, %t
  br i1 %ult, label %then, label %else
then:
  %trunc = trunc nuw i16 %s to i8
  %trunc2 = trunc nuw i16 %t to i8
  %ult2 = icmp ult i8 %trunc, %trunc2
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(s,t); ult(trunc.i8(s),trunc.i8(t)) stays
; CHECK-LABEL: @sums_16(
; CHECK: ret i1 %ult2
define i1 @sums_16(i16 %s, i16 %t) {
  %ult = icmp ult i16 %s, %t
  br i1 %ult, label %then, label %else
then:
  %trunc = trunc i16 %s to i8
  %trunc2 = trunc i16 %t to i8
  %ult2 = icmp ult i8 %trunc, %trunc2
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(l,k); ult(gep.nuw.i32(p,l),gep.nuw.i32(p,k)) => true
; CHECK-LABEL: @addresses_1(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @addresses_1(i64 %l, i64 %k, ptr %p) {
  %ult = icmp ult i64 %l, %k
  br i1 %ult, label %then, label %else
then:
  %gep = getelementptr nuw i32, ptr %p, i64 %l
  %gep2 = getelementptr nuw i32, ptr %p, i64 %k
  %ult2 = icmp ult ptr %gep, %gep2
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(l,k); ult(gep.inbounds.i32(p,l),gep.inbounds.i32(p,k)) stays
; %k may be negative.
; CHECK-LABEL: @addresses_2(
; CHECK: ret i1 %ult2
define i1 @addresses_2(i64 %l, i64 %k, ptr %p) {
  %ult = icmp ult i64 %l, %k
  br i1 %ult, label %then, label %else
then:
  %gep = getelementptr inbounds i32, ptr %p, i64 %l
  %gep2 = getelementptr inbounds i32, ptr %p, i64 %k
  %ult2 = icmp ult ptr %gep, %gep2
  ret i1 %ult2
else:
  ret i1 poison
}

; if sge(l,0); uge(gep.inbounds.i32(p,l),p) => true
; CHECK-LABEL: @addresses_3(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @addresses_3(i64 %l, ptr %p) {
  %sge = icmp sge i64 %l, 0
  br i1 %sge, label %then, label %else
then:
  %gep = getelementptr inbounds i32, ptr %p, i64 %l
  %uge = icmp uge ptr %gep, %p
  ret i1 %uge
else:
  ret i1 poison
}

; if ult(p,q); ult(gep.inbounds(p,-4),q) => true
; CHECK-LABEL: @addresses_4(
; CHECK: then:
; CHECK: ret i1 true
; CHECK: else:
define i1 @addresses_4(ptr %p, ptr %q) {
  %ult = icmp ult ptr %p, %q
  br i1 %ult, label %then, label %else
then:
  %gep = getelementptr inbounds i8, ptr %p, i64 -4
  %ult2 = icmp ult ptr %gep, %q
  ret i1 %ult2
else:
  ret i1 poison
}

; if ult(p,q); ult(gep(p,-4),q) stays
; CHECK-LABEL: @addresses_5(
; CHECK: ret i1 %ult2
define i1 @addresses_5(ptr %p, ptr %q) {
  %ult = icmp ult ptr %p, %q
  br i1 %ult, label %then, label %else
then:
  %gep = getelementptr i8, ptr %p, i64 -4
  %ult2 = icmp ult ptr %gep, %q
  ret i1 %ult2
else:
  ret i1 poison
}

; ugt(gep.inbounds.pair(p,0,1:i32),p) => true
; CHECK-LABEL: @addresses_6(
; CHECK: ret i1 true
define i1 @addresses_6(ptr %p) {
  %gep = getelementptr inbounds { i8, i8 }, ptr %p, i64 0, i32 1
  %ugt = icmp ugt ptr %gep, %p
  ret i1 %ugt
}

; if ult(x,y); umin(x,y) => x
; CHECK-LABEL: @calls_1(
; CHECK: then:
; CHECK: ret i8 %x{{$}}
; CHECK: else:
define i8 @calls_1(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  br i1 %ult, label %then, label %else
then:
  %umin = call i8 @llvm.umin(i8 %x, i8 %y)
  ret i8 %umin
else:
  ret i8 poison
}

; if slt(x,y); smax(x,y) => y
; CHECK-LABEL: @calls_2(
; CHECK: then:
; CHECK: ret i8 %y{{$}}
; CHECK: else:
define i8 @calls_2(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  ret i8 %smax
else:
  ret i8 poison
}

; ule(umin(X,Y),X) => true
; CHECK-LABEL: @calls_3(
; CHECK: ret i1 true
define i1 @calls_3(i8 noundef %X, i8 noundef %Y) {
  %umin = call i8 @llvm.umin(i8 %X, i8 %Y)
  %ule = icmp ule i8 %umin, %X
  ret i1 %ule
}

; uge(uadd.sat(X,Y),Y) => true
; CHECK-LABEL: @calls_4(
; CHECK: ret i1 true
define i1 @calls_4(i8 noundef %X, i8 noundef %Y) {
  %uadd_sat = call i8 @llvm.uadd.sat(i8 %X, i8 %Y)
  %uge = icmp uge i8 %uadd_sat, %Y
  ret i1 %uge
}

; ule(usub.sat(X,Y),X) => true
; CHECK-LABEL: @calls_5(
; CHECK: ret i1 true
define i1 @calls_5(i8 noundef %X, i8 noundef %Y) {
  %usub_sat = call i8 @llvm.usub.sat(i8 %X, i8 %Y)
  %ule = icmp ule i8 %usub_sat, %X
  ret i1 %ule
}

; sge(abs(x,false),x) => true
; CHECK-LABEL: @calls_6(
; CHECK: ret i1 true
define i1 @calls_6(i8 %x) {
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  %sge = icmp sge i8 %abs, %x
  ret i1 %sge
}

; sge(abs(x,true),0) => true
; CHECK-LABEL: @calls_7(
; CHECK: ret i1 true
define i1 @calls_7(i8 %x) {
  %abs = call i8 @llvm.abs(i8 %x, i1 true)
  %sge = icmp sge i8 %abs, 0
  ret i1 %sge
}

; sge(abs(x,false),0) stays
; CHECK-LABEL: @calls_8(
; CHECK: ret i1 %sge
define i1 @calls_8(i8 %x) {
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  %sge = icmp sge i8 %abs, 0
  ret i1 %sge
}

; if slt(x,y); scmp.i8(x,y) => -1
; CHECK-LABEL: @calls_9(
; CHECK: then:
; CHECK: ret i8 -1{{$}}
; CHECK: else:
define i8 @calls_9(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  br i1 %slt, label %then, label %else
then:
  %scmp = call i8 @llvm.scmp(i8 %x, i8 %y)
  ret i8 %scmp
else:
  ret i8 poison
}

; if ugt(x,y); ucmp.i8(x,y) => 1
; CHECK-LABEL: @calls_10(
; CHECK: then:
; CHECK: ret i8 1{{$}}
; CHECK: else:
define i8 @calls_10(i8 %x, i8 %y) {
  %ugt = icmp ugt i8 %x, %y
  br i1 %ugt, label %then, label %else
then:
  %ucmp = call i8 @llvm.ucmp(i8 %x, i8 %y)
  ret i8 %ucmp
else:
  ret i8 poison
}

; if sge(y,0); if sge(x,y); field(ssub.with.overflow(x,y),1) => false
; CHECK-LABEL: @calls_11(
; CHECK: then2:
; CHECK: ret i1 false
; CHECK: else:
define i1 @calls_11(i8 %y, i8 %x) {
  %sge = icmp sge i8 %y, 0
  br i1 %sge, label %then, label %else
then:
  %sge2 = icmp sge i8 %x, %y
  br i1 %sge2, label %then2, label %else
then2:
  %ssub = call { i8, i1 } @llvm.ssub.with.overflow(i8 %x, i8 %y)
  %field = extractvalue { i8, i1 } %ssub, 1
  ret i1 %field
else:
  ret i1 poison
}

; if sge(y,0); if sge(x,y); field(ssub.with.overflow(x,y),0)
; CHECK-LABEL: @calls_12(
; CHECK: sub nsw i8 %x, %y
define i8 @calls_12(i8 %y, i8 %x) {
  %sge = icmp sge i8 %y, 0
  br i1 %sge, label %then, label %else
then:
  %sge2 = icmp sge i8 %x, %y
  br i1 %sge2, label %then2, label %else
then2:
  %ssub = call { i8, i1 } @llvm.ssub.with.overflow(i8 %x, i8 %y)
  %field = extractvalue { i8, i1 } %ssub, 0
  ret i8 %field
else:
  ret i8 poison
}

; if sge(x,y); field(ssub.with.overflow(x,y),1) stays
; CHECK-LABEL: @calls_13(
; CHECK: ret i1 %field
define i1 @calls_13(i8 %x, i8 %y) {
  %sge = icmp sge i8 %x, %y
  br i1 %sge, label %then, label %else
then:
  %ssub = call { i8, i1 } @llvm.ssub.with.overflow(i8 %x, i8 %y)
  %field = extractvalue { i8, i1 } %ssub, 1
  ret i1 %field
else:
  ret i1 poison
}

declare void @use(...)
