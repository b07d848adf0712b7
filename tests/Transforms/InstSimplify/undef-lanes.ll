; Each use of undef may see another value, and undef may not become poison.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; or(ult(u,10),ne(u,<undef,40>)) stays
; For a small lane 0 the result is true, but a comparison with undef alone may be false.
; CHECK-LABEL: @lanes_1(
; CHECK: ret <2 x i1> %or
define <2 x i1> @lanes_1(<2 x i8> %u) {
  %ult = icmp ult <2 x i8> %u, splat (i8 10)
  %ne = icmp ne <2 x i8> %u, <i8 undef, i8 40>
  %or = or <2 x i1> %ult, %ne
  ret <2 x i1> %or
}

; or(ult(u,10),ne(u,<30,40>)) => ne(u,<30,40>)
; CHECK-LABEL: @lanes_2(
; CHECK: ret <2 x i1> %ne{{$}}
define <2 x i1> @lanes_2(<2 x i8> %u) {
  %ult = icmp ult <2 x i8> %u, splat (i8 10)
  %ne = icmp ne <2 x i8> %u, <i8 30, i8 40>
  %or = or <2 x i1> %ult, %ne
  ret <2 x i1> %or
}

; or(ult(u,10),ne(u,40)) => ne(u,40)
; CHECK-LABEL: @lanes_3(
; CHECK: ret <2 x i1> %ne{{$}}
define <2 x i1> @lanes_3(<2 x i8> %u) {
  %ult = icmp ult <2 x i8> %u, splat (i8 10)
  %ne = icmp ne <2 x i8> %u, splat (i8 40)
  %or = or <2 x i1> %ult, %ne
  ret <2 x i1> %or
}

; select(eq(u,<undef,1>),<0,0>,and(u,2)) stays
; CHECK-LABEL: @lanes_4(
; CHECK: ret <2 x i8> %select
define <2 x i8> @lanes_4(<2 x i8> %u) {
  %eq = icmp eq <2 x i8> %u, <i8 undef, i8 1>
  %and = and <2 x i8> %u, splat (i8 2)
  %select = select <2 x i1> %eq, <2 x i8> <i8 0, i8 0>, <2 x i8> %and
  ret <2 x i8> %select
}

; mul(select(c,undef,udiv.exact(y,3)),3) stays
; If %c holds the result is undef, and %y may be poison.
; CHECK-LABEL: @lanes_5(
; CHECK: ret i8 %mul
define i8 @lanes_5(i8 %y, i1 %c) {
  %udiv = udiv exact i8 %y, 3
  %select = select i1 %c, i8 undef, i8 %udiv
  %mul = mul i8 %select, 3
  ret i8 %mul
}

; mul(select(c,undef,udiv.exact(Y,3)),3) => Y
; CHECK-LABEL: @lanes_6(
; CHECK: ret i8 %Y{{$}}
define i8 @lanes_6(i8 noundef %Y, i1 %c) {
  %udiv = udiv exact i8 %Y, 3
  %select = select i1 %c, i8 undef, i8 %udiv
  %mul = mul i8 %select, 3
  ret i8 %mul
}

; vector.insert(undef:v4i8,vector.extract.v2i8(v4,0),0) stays
; CHECK-LABEL: @lanes_7(
; CHECK: ret <4 x i8> %vector_insert
define <4 x i8> @lanes_7(<4 x i8> %v4) {
  %vector_extract = call <2 x i8> @llvm.vector.extract(<4 x i8> %v4, i64 0)
  %vector_insert = call <4 x i8> @llvm.vector.insert(<4 x i8> undef, <2 x i8> %vector_extract, i64 0)
  ret <4 x i8> %vector_insert
}

; vector.insert(poison:v4i8,vector.extract.v2i8(v4,0),0) => v4
; CHECK-LABEL: @lanes_8(
; CHECK: ret <4 x i8> %v4{{$}}
define <4 x i8> @lanes_8(<4 x i8> %v4) {
  %vector_extract = call <2 x i8> @llvm.vector.extract(<4 x i8> %v4, i64 0)
  %vector_insert = call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <2 x i8> %vector_extract, i64 0)
  ret <4 x i8> %vector_insert
}

; select(trunc.v2i1(u),shuffle(trunc.v2i1(u),poison,<1,0>),undef) stays
; CHECK-LABEL: @lanes_9(
; CHECK: ret <2 x i1> %select
define <2 x i1> @lanes_9(<2 x i8> %u) {
  %trunc = trunc <2 x i8> %u to <2 x i1>
  %shuffle = shufflevector <2 x i1> %trunc, <2 x i1> poison, <2 x i32> <i32 1, i32 0>
  %select = select <2 x i1> %trunc, <2 x i1> %shuffle, <2 x i1> undef
  ret <2 x i1> %select
}

; fabs(fmul.nnan(f,f)) stays
; The two factors may differ in sign.
; CHECK-LABEL: @twice_1(
; CHECK: ret float %fabs
define float @twice_1(float %f) {
  %fmul = fmul nnan float %f, %f
  %fabs = call float @llvm.fabs(float %fmul)
  ret float %fabs
}

; fabs(fmul.nnan(F,F)) => fmul.nnan(F,F)
; CHECK-LABEL: @twice_2(
; CHECK: ret float %fmul{{$}}
define float @twice_2(float noundef %F) {
  %fmul = fmul nnan float %F, %F
  %fabs = call float @llvm.fabs(float %fmul)
  ret float %fabs
}

; ctpop(select(ult(x,2),x,0)) stays
; CHECK-LABEL: @twice_3(
; CHECK: ret i8 %ctpop
define i8 @twice_3(i8 %x) {
  %ult = icmp ult i8 %x, 2
  %select = select i1 %ult, i8 %x, i8 0
  %ctpop = call i8 @llvm.ctpop(i8 %select)
  ret i8 %ctpop
}

; ctpop(select(ult(X,2),X,0)) => select(ult(X,2),X,0)
; CHECK-LABEL: @twice_4(
; CHECK: ret i8 %select{{$}}
define i8 @twice_4(i8 noundef %X) {
  %ult = icmp ult i8 %X, 2
  %select = select i1 %ult, i8 %X, i8 0
  %ctpop = call i8 @llvm.ctpop(i8 %select)
  ret i8 %ctpop
}

; ctpop(and(or(x,64),neg(or(x,64)))) stays
; CHECK-LABEL: @twice_5(
; CHECK: ret i8 %ctpop
define i8 @twice_5(i8 %x) {
  %or = or i8 %x, 64
  %neg = sub i8 0, %or
  %and = and i8 %or, %neg
  %ctpop = call i8 @llvm.ctpop(i8 %and)
  ret i8 %ctpop
}

; ctpop(and(or(X,64),neg(or(X,64)))) => 1
; CHECK-LABEL: @twice_6(
; CHECK: ret i8 1{{$}}
define i8 @twice_6(i8 noundef %X) {
  %or = or i8 %X, 64
  %neg = sub i8 0, %or
  %and = and i8 %or, %neg
  %ctpop = call i8 @llvm.ctpop(i8 %and)
  ret i8 %ctpop
}

; ugt(and(x,neg(x)),-128) => false
; A constant leaves no use behind, so both may be taken to agree.
; CHECK-LABEL: @twice_7(
; CHECK: ret i1 false
define i1 @twice_7(i8 %x) {
  %neg = sub i8 0, %x
  %and = and i8 %x, %neg
  %ugt = icmp ugt i8 %and, -128
  ret i1 %ugt
}
