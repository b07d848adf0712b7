; A select hides the poison of the arm that it does not choose.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

@cell = global i8 0

; select(true,x,y) => x
; CHECK-LABEL: @constant_1(
; CHECK: ret i8 %x{{$}}
define i8 @constant_1(i8 %x, i8 %y) {
  %select = select i1 true, i8 %x, i8 %y
  ret i8 %select
}

; select(<0,poison>,u,v) => v
; CHECK-LABEL: @constant_2(
; CHECK: ret <2 x i8> %v{{$}}
define <2 x i8> @constant_2(<2 x i8> %u, <2 x i8> %v) {
  %select = select <2 x i1> <i1 false, i1 poison>, <2 x i8> %u, <2 x i8> %v
  ret <2 x i8> %select
}

; select(poison,x,y) => poison
; CHECK-LABEL: @constant_3(
; CHECK: ret i8 poison
define i8 @constant_3(i8 %x, i8 %y) {
  %select = select i1 poison, i8 %x, i8 %y
  ret i8 %select
}

; select(undef,x,5) => 5
; CHECK-LABEL: @constant_4(
; CHECK: ret i8 5{{$}}
define i8 @constant_4(i8 %x) {
  %select = select i1 undef, i8 %x, i8 5
  ret i8 %select
}

; select(<1,0>,<1,2>,<3,4>) => <1,4>
; CHECK-LABEL: @constant_5(
; CHECK: ret <2 x i8> <i8 1, i8 4>
define <2 x i8> @constant_5() {
  %select = select <2 x i1> <i1 true, i1 false>, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  ret <2 x i8> %select
}

; select(c,x,x) => x
; CHECK-LABEL: @constant_6(
; CHECK: ret i8 %x{{$}}
define i8 @constant_6(i1 %c, i8 %x) {
  %select = select i1 %c, i8 %x, i8 %x
  ret i8 %select
}

; select(c,poison,x) => x
; CHECK-LABEL: @constant_7(
; CHECK: ret i8 %x{{$}}
define i8 @constant_7(i1 %c, i8 %x) {
  %select = select i1 %c, i8 poison, i8 %x
  ret i8 %select
}

; select(c,undef,X) => X
; CHECK-LABEL: @constant_8(
; CHECK: ret i8 %X{{$}}
define i8 @constant_8(i1 %c, i8 noundef %X) {
  %select = select i1 %c, i8 undef, i8 %X
  ret i8 %select
}

; select(c,undef,x) stays
; If %c holds the result is undef, and %x may be poison.
; CHECK-LABEL: @constant_9(
; CHECK: ret i8 %select
define i8 @constant_9(i1 %c, i8 %x) {
  %select = select i1 %c, i8 undef, i8 %x
  ret i8 %select
}

; select(c,<1,undef>,<poison,2>) => <1,2>
; CHECK-LABEL: @constant_10(
; CHECK: ret <2 x i8> <i8 1, i8 2>
define <2 x i8> @constant_10(i1 %c) {
  %select = select i1 %c, <2 x i8> <i8 1, i8 undef>, <2 x i8> <i8 poison, i8 2>
  ret <2 x i8> %select
}

; select(c,<1,3>,<poison,2>) stays
; CHECK-LABEL: @constant_11(
; CHECK: ret <2 x i8> %select
define <2 x i8> @constant_11(i1 %c) {
  %select = select i1 %c, <2 x i8> <i8 1, i8 3>, <2 x i8> <i8 poison, i8 2>
  ret <2 x i8> %select
}

; select(c,true,false) => c
; CHECK-LABEL: @bools_1(
; CHECK: ret i1 %c{{$}}
define i1 @bools_1(i1 %c) {
  %select = select i1 %c, i1 true, i1 false
  ret i1 %select
}

; select(c,c,true) => true
; CHECK-LABEL: @bools_2(
; CHECK: ret i1 true
define i1 @bools_2(i1 %c) {
  %select = select i1 %c, i1 %c, i1 true
  ret i1 %select
}

; select(c,false,c) => false
; CHECK-LABEL: @bools_3(
; CHECK: ret i1 false
define i1 @bools_3(i1 %c) {
  %select = select i1 %c, i1 false, i1 %c
  ret i1 %select
}

; select(or(c,d),d,false) => d
; CHECK-LABEL: @bools_4(
; CHECK: ret i1 %d{{$}}
define i1 @bools_4(i1 %c, i1 %d) {
  %or = or i1 %c, %d
  %select = select i1 %or, i1 %d, i1 false
  ret i1 %select
}

; select(not(or(c,d)),c,false) => false
; CHECK-LABEL: @bools_5(
; CHECK: ret i1 false
define i1 @bools_5(i1 %c, i1 %d) {
  %or = or i1 %c, %d
  %not = xor i1 %or, true
  %select = select i1 %not, i1 %c, i1 false
  ret i1 %select
}

; select(or(c,not(d)),or(c,d),false) => c
; CHECK-LABEL: @bools_6(
; CHECK: ret i1 %c{{$}}
define i1 @bools_6(i1 %d, i1 %c) {
  %not = xor i1 %d, true
  %or = or i1 %c, %not
  %or2 = or i1 %c, %d
  %select = select i1 %or, i1 %or2, i1 false
  ret i1 %select
}

; select(and(c,d),d,false) => and(c,d)
; CHECK-LABEL: @bools_7(
; CHECK: ret i1 %and{{$}}
define i1 @bools_7(i1 %c, i1 %d) {
  %and = and i1 %c, %d
  %select = select i1 %and, i1 %d, i1 false
  ret i1 %select
}

; select(and(c,d),true,d) => d
; CHECK-LABEL: @bools_8(
; CHECK: ret i1 %d{{$}}
define i1 @bools_8(i1 %c, i1 %d) {
  %and = and i1 %c, %d
  %select = select i1 %and, i1 true, i1 %d
  ret i1 %select
}

; select(d,select(c,d,false),false) stays
; CHECK-LABEL: @bools_9(
; CHECK: ret i1 %select2
define i1 @bools_9(i1 %c, i1 %d) {
  %select = select i1 %c, i1 %d, i1 false
  %select2 = select i1 %d, i1 %select, i1 false
  ret i1 %select2
}

; select(and(c,d),c,d) => d
; CHECK-LABEL: @bools_10(
; CHECK: ret i1 %d{{$}}
define i1 @bools_10(i1 %c, i1 %d) {
  %and = and i1 %c, %d
  %select = select i1 %and, i1 %c, i1 %d
  ret i1 %select
}

; select(or(c,d),c,d) => c
; CHECK-LABEL: @bools_11(
; CHECK: ret i1 %c{{$}}
define i1 @bools_11(i1 %c, i1 %d) {
  %or = or i1 %c, %d
  %select = select i1 %or, i1 %c, i1 %d
  ret i1 %select
}

; select(eq(and(x,12),0),and(x,-13),x) => x
; CHECK-LABEL: @bits_1(
; CHECK: ret i8 %x{{$}}
define i8 @bits_1(i8 %x) {
  %and = and i8 %x, 12
  %eq = icmp eq i8 %and, 0
  %and2 = and i8 %x, -13
  %select = select i1 %eq, i8 %and2, i8 %x
  ret i8 %select
}

; select(ne(and(x,4),0),x,or(x,4)) => or(x,4)
; CHECK-LABEL: @bits_2(
; CHECK: ret i8 %or{{$}}
define i8 @bits_2(i8 %x) {
  %and = and i8 %x, 4
  %ne = icmp ne i8 %and, 0
  %or = or i8 %x, 4
  %select = select i1 %ne, i8 %x, i8 %or
  ret i8 %select
}

; select(ne(and(x,4),0),x,or.disjoint(x,4)) stays
; CHECK-LABEL: @bits_3(
; CHECK: ret i8 %select
define i8 @bits_3(i8 %x) {
  %and = and i8 %x, 4
  %ne = icmp ne i8 %and, 0
  %or = or disjoint i8 %x, 4
  %select = select i1 %ne, i8 %x, i8 %or
  ret i8 %select
}

; select(slt(x,0),and(x,127),x) => and(x,127)
; CHECK-LABEL: @bits_4(
; CHECK: ret i8 %and{{$}}
define i8 @bits_4(i8 %x) {
  %slt = icmp slt i8 %x, 0
  %and = and i8 %x, 127
  %select = select i1 %slt, i8 %and, i8 %x
  ret i8 %select
}

; select(ult(x,16),x,and(x,15)) => and(x,15)
; CHECK-LABEL: @bits_5(
; CHECK: ret i8 %and{{$}}
define i8 @bits_5(i8 %x) {
  %ult = icmp ult i8 %x, 16
  %and = and i8 %x, 15
  %select = select i1 %ult, i8 %x, i8 %and
  ret i8 %select
}

; select(trunc.i1(x),x,or(x,1)) => or(x,1)
; CHECK-LABEL: @bits_6(
; CHECK: ret i8 %or{{$}}
define i8 @bits_6(i8 %x) {
  %trunc = trunc i8 %x to i1
  %or = or i8 %x, 1
  %select = select i1 %trunc, i8 %x, i8 %or
  ret i8 %select
}

; select(ne(and(x,12),0),x,or(x,12)) stays
; CHECK-LABEL: @bits_7(
; CHECK: ret i8 %select
define i8 @bits_7(i8 %x) {
  %and = and i8 %x, 12
  %ne = icmp ne i8 %and, 0
  %or = or i8 %x, 12
  %select = select i1 %ne, i8 %x, i8 %or
  ret i8 %select
}

; select(sgt(x,-128),x,-128) => x
; CHECK-LABEL: @extremes_1(
; CHECK: ret i8 %x{{$}}
define i8 @extremes_1(i8 %x) {
  %sgt = icmp sgt i8 %x, -128
  %select = select i1 %sgt, i8 %x, i8 -128
  ret i8 %select
}

; select(sgt(x,y),x,smax(x,y)) => @smax(x,y)
; CHECK-LABEL: @extremes_2(
; CHECK: ret i8 %smax{{$}}
define i8 @extremes_2(i8 %x, i8 %y) {
  %sgt = icmp sgt i8 %x, %y
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %select = select i1 %sgt, i8 %x, i8 %smax
  ret i8 %select
}

; select(sgt(x,y),x,smax[range(i8 0, 50)](x,y)) stays
; The range need only hold when the maximum is chosen.
; CHECK-LABEL: @extremes_3(
; CHECK: ret i8 %select
define i8 @extremes_3(i8 %x, i8 %y) {
  %sgt = icmp sgt i8 %x, %y
  %smax = call range(i8 0, 50) i8 @llvm.smax(i8 %x, i8 %y)
  %select = select i1 %sgt, i8 %x, i8 %smax
  ret i8 %select
}

; select(sgt(x,y),smin(x,y),y) => y
; CHECK-LABEL: @extremes_4(
; CHECK: ret i8 %y{{$}}
define i8 @extremes_4(i8 %x, i8 %y) {
  %sgt = icmp sgt i8 %x, %y
  %smin = call i8 @llvm.smin(i8 %x, i8 %y)
  %select = select i1 %sgt, i8 %smin, i8 %y
  ret i8 %select
}

; select(slt(x,y),x,smax(x,y)) => x
; CHECK-LABEL: @extremes_5(
; CHECK: ret i8 %x{{$}}
define i8 @extremes_5(i8 %x, i8 %y) {
  %slt = icmp slt i8 %x, %y
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %select = select i1 %slt, i8 %x, i8 %smax
  ret i8 %select
}

; select(ult(x,y),x,smax(x,y)) stays
; CHECK-LABEL: @extremes_6(
; CHECK: ret i8 %select
define i8 @extremes_6(i8 %x, i8 %y) {
  %ult = icmp ult i8 %x, %y
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %select = select i1 %ult, i8 %x, i8 %smax
  ret i8 %select
}

; select(eq(x,0),0,x) => x
; CHECK-LABEL: @equal_1(
; CHECK: ret i8 %x{{$}}
define i8 @equal_1(i8 %x) {
  %eq = icmp eq i8 %x, 0
  %select = select i1 %eq, i8 0, i8 %x
  ret i8 %select
}

; select(eq(x,y),x,y) => y
; CHECK-LABEL: @equal_2(
; CHECK: ret i8 %y{{$}}
define i8 @equal_2(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  %select = select i1 %eq, i8 %x, i8 %y
  ret i8 %select
}

; select(ne(x,0),add(x,y),y) => add(x,y)
; CHECK-LABEL: @equal_3(
; CHECK: ret i8 %add{{$}}
define i8 @equal_3(i8 %x, i8 %y) {
  %ne = icmp ne i8 %x, 0
  %add = add i8 %x, %y
  %select = select i1 %ne, i8 %add, i8 %y
  ret i8 %select
}

; select(eq(x,0),0,mul(x,y)) stays
; The product would bring in the poison of %y.
; CHECK-LABEL: @equal_4(
; CHECK: ret i8 %select
define i8 @equal_4(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, 0
  %mul = mul i8 %x, %y
  %select = select i1 %eq, i8 0, i8 %mul
  ret i8 %select
}

; select(eq(x,0),0,and(x,add(x,1))) => and(x,add(x,1))
; CHECK-LABEL: @equal_5(
; CHECK: ret i8 %and{{$}}
define i8 @equal_5(i8 %x) {
  %eq = icmp eq i8 %x, 0
  %add = add i8 %x, 1
  %and = and i8 %x, %add
  %select = select i1 %eq, i8 0, i8 %and
  ret i8 %select
}

; select(eq(x,y),0,xor(x,y)) => xor(x,y)
; CHECK-LABEL: @equal_6(
; CHECK: ret i8 %xor{{$}}
define i8 @equal_6(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  %xor = xor i8 %x, %y
  %select = select i1 %eq, i8 0, i8 %xor
  ret i8 %select
}

; select(eq(x,y),x,or(x,y)) => or(x,y)
; CHECK-LABEL: @equal_7(
; CHECK: ret i8 %or{{$}}
define i8 @equal_7(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  %or = or i8 %x, %y
  %select = select i1 %eq, i8 %x, i8 %or
  ret i8 %select
}

; select(eq(x,y),x,or.disjoint(x,y)) stays
; CHECK-LABEL: @equal_8(
; CHECK: ret i8 %select
define i8 @equal_8(i8 %x, i8 %y) {
  %eq = icmp eq i8 %x, %y
  %or = or disjoint i8 %x, %y
  %select = select i1 %eq, i8 %x, i8 %or
  ret i8 %select
}

; select(eq(x,127),-128,add(x,1)) => add(x,1)
; CHECK-LABEL: @equal_9(
; CHECK: ret i8 %add{{$}}
define i8 @equal_9(i8 %x) {
  %eq = icmp eq i8 %x, 127
  %add = add i8 %x, 1
  %select = select i1 %eq, i8 -128, i8 %add
  ret i8 %select
}

; select(eq(x,127),-128,add.nsw(x,1)) stays
; CHECK-LABEL: @equal_10(
; CHECK: ret i8 %select
define i8 @equal_10(i8 %x) {
  %eq = icmp eq i8 %x, 127
  %add = add nsw i8 %x, 1
  %select = select i1 %eq, i8 -128, i8 %add
  ret i8 %select
}

; select(eq(x,-5),5,abs(x,true)) => @abs(x,true)
; CHECK-LABEL: @equal_11(
; CHECK: ret i8 %abs{{$}}
define i8 @equal_11(i8 %x) {
  %eq = icmp eq i8 %x, -5
  %abs = call i8 @llvm.abs(i8 %x, i1 true)
  %select = select i1 %eq, i8 5, i8 %abs
  ret i8 %select
}

; select(eq(x,-128),-128,abs(x,true)) stays
; CHECK-LABEL: @equal_12(
; CHECK: ret i8 %select
define i8 @equal_12(i8 %x) {
  %eq = icmp eq i8 %x, -128
  %abs = call i8 @llvm.abs(i8 %x, i1 true)
  %select = select i1 %eq, i8 -128, i8 %abs
  ret i8 %select
}

; select(eq(c,true),d,mul.nsw(d,c)) => select(c,d,false), and not the product
; In i1, true is -1, and its square overflows.
; CHECK-LABEL: @equal_13(
; CHECK: select i1 %c, i1 %d, i1 false
; CHECK: ret i1 %select
define i1 @equal_13(i1 %c, i1 %d) {
  %eq = icmp eq i1 %c, true
  %mul = mul nsw i1 %d, %c
  %select = select i1 %eq, i1 %d, i1 %mul
  ret i1 %select
}

; select(eq(l,0),p,gep(p,l)) => gep(p,l)
; CHECK-LABEL: @equal_14(
; CHECK: ret ptr %gep{{$}}
define ptr @equal_14(i64 %l, ptr %p) {
  %eq = icmp eq i64 %l, 0
  %gep = getelementptr i8, ptr %p, i64 %l
  %select = select i1 %eq, ptr %p, ptr %gep
  ret ptr %select
}

; select(eq(or(x,y),0),0,xor(x,y)) => xor(x,y)
; CHECK-LABEL: @equal_15(
; CHECK: ret i8 %xor{{$}}
define i8 @equal_15(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %eq = icmp eq i8 %or, 0
  %xor = xor i8 %x, %y
  %select = select i1 %eq, i8 0, i8 %xor
  ret i8 %select
}

; select(eq(x,0),0,freeze(x)) stays
; CHECK-LABEL: @equal_16(
; CHECK: ret i8 %select
define i8 @equal_16(i8 %x) {
  %eq = icmp eq i8 %x, 0
  %freeze = freeze i8 %x
  %select = select i1 %eq, i8 0, i8 %freeze
  ret i8 %select
}

; select(eq(u,<0,0>),<0,0>,shuffle(u,poison,<1,0>)) stays
; CHECK-LABEL: @equal_17(
; CHECK: ret <2 x i8> %select
define <2 x i8> @equal_17(<2 x i8> %u) {
  %eq = icmp eq <2 x i8> %u, <i8 0, i8 0>
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %select = select <2 x i1> %eq, <2 x i8> <i8 0, i8 0>, <2 x i8> %shuffle
  ret <2 x i8> %select
}

; select(eq(z,0),fshl(x,y,z),x) => x
; CHECK-LABEL: @equal_18(
; CHECK: ret i8 %x{{$}}
define i8 @equal_18(i8 %z, i8 %x, i8 %y) {
  %eq = icmp eq i8 %z, 0
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %y, i8 %z)
  %select = select i1 %eq, i8 %fshl, i8 %x
  ret i8 %select
}

; select(eq(z,0),x,fshl(x,x,z)) => @fshl(x,x,z)
; CHECK-LABEL: @equal_19(
; CHECK: ret i8 %fshl{{$}}
define i8 @equal_19(i8 %z, i8 %x) {
  %eq = icmp eq i8 %z, 0
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %x, i8 %z)
  %select = select i1 %eq, i8 %x, i8 %fshl
  ret i8 %select
}

; select(eq(z,0),x,fshl[range(i8 1, 9)](x,x,z)) stays
; CHECK-LABEL: @equal_20(
; CHECK: ret i8 %select
define i8 @equal_20(i8 %z, i8 %x) {
  %eq = icmp eq i8 %z, 0
  %fshl = call range(i8 1, 9) i8 @llvm.fshl(i8 %x, i8 %x, i8 %z)
  %select = select i1 %eq, i8 %x, i8 %fshl
  ret i8 %select
}

; select(eq(z,0),x,fshl(x,y,z)) stays
; CHECK-LABEL: @equal_21(
; CHECK: ret i8 %select
define i8 @equal_21(i8 %z, i8 %x, i8 %y) {
  %eq = icmp eq i8 %z, 0
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %y, i8 %z)
  %select = select i1 %eq, i8 %x, i8 %fshl
  ret i8 %select
}

; select(eq(x,0),abs(x,false),neg(abs(x,false))) => neg(@abs(x,false))
; CHECK-LABEL: @equal_22(
; CHECK: ret i8 %neg{{$}}
define i8 @equal_22(i8 %x) {
  %eq = icmp eq i8 %x, 0
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  %neg = sub i8 0, %abs
  %select = select i1 %eq, i8 %abs, i8 %neg
  ret i8 %select
}

; select(eq(u,0),abs(u,false),sub(<0,poison>,abs(u,false))) stays
; CHECK-LABEL: @equal_23(
; CHECK: ret <2 x i8> %select
define <2 x i8> @equal_23(<2 x i8> %u) {
  %eq = icmp eq <2 x i8> %u, zeroinitializer
  %abs = call <2 x i8> @llvm.abs(<2 x i8> %u, i1 false)
  %sub = sub <2 x i8> <i8 0, i8 poison>, %abs
  %select = select <2 x i1> %eq, <2 x i8> %abs, <2 x i8> %sub
  ret <2 x i8> %select
}

; select(eq(p,null),null,p) => p
; CHECK-LABEL: @pointers_1(
; CHECK: ret ptr %p{{$}}
define ptr @pointers_1(ptr %p) {
  %eq = icmp eq ptr %p, null
  %select = select i1 %eq, ptr null, ptr %p
  ret ptr %select
}

; select(eq(p,q),p,q) stays
; One may lie just past an object, and the other at the start of the next.
; CHECK-LABEL: @pointers_2(
; CHECK: ret ptr %select
define ptr @pointers_2(ptr %p, ptr %q) {
  %eq = icmp eq ptr %p, %q
  %select = select i1 %eq, ptr %p, ptr %q
  ret ptr %select
}

; select(eq(p,@cell),p,@cell) stays
; CHECK-LABEL: @pointers_3(
; CHECK: ret ptr %select
define ptr @pointers_3(ptr %p) {
  %eq = icmp eq ptr %p, @cell
  %select = select i1 %eq, ptr %p, ptr @cell
  ret ptr %select
}

; select(eq(p,null),p,null), where null is valid, stays
; CHECK-LABEL: @pointers_4(
; CHECK: ret ptr %select
define ptr @pointers_4(ptr %p) null_pointer_is_valid {
  %eq = icmp eq ptr %p, null
  %select = select i1 %eq, ptr %p, ptr null
  ret ptr %select
}

; select(foeq(f,2.0),2.0,f) => f
; CHECK-LABEL: @floats_1(
; CHECK: ret float %f{{$}}
define float @floats_1(float %f) {
  %foeq = fcmp oeq float %f, 2.000000e+00
  %select = select i1 %foeq, float 2.000000e+00, float %f
  ret float %select
}

; select(foeq(f,0.0),0.0,f) stays
; CHECK-LABEL: @floats_2(
; CHECK: ret float %select
define float @floats_2(float %f) {
  %foeq = fcmp oeq float %f, 0.000000e+00
  %select = select i1 %foeq, float 0.000000e+00, float %f
  ret float %select
}

; select.nsz(foeq(f,g),f,g) => g
; CHECK-LABEL: @floats_3(
; CHECK: ret float %g{{$}}
define float @floats_3(float %f, float %g) {
  %foeq = fcmp oeq float %f, %g
  %select = select nsz i1 %foeq, float %f, float %g
  ret float %select
}

; select.nsz(foeq(f,g),f,g), where denormals are read as zero, stays
; CHECK-LABEL: @floats_4(
; CHECK: ret float %select
define float @floats_4(float %f, float %g) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %foeq = fcmp oeq float %f, %g
  %select = select nsz i1 %foeq, float %f, float %g
  ret float %select
}

; select(fone.nnan(f,2.0),fadd(f,1.0),3.0) => fadd(f,1.0)
; CHECK-LABEL: @floats_5(
; CHECK: ret float %fadd{{$}}
define float @floats_5(float %f) {
  %fone = fcmp nnan one float %f, 2.000000e+00
  %fadd = fadd float %f, 1.000000e+00
  %select = select i1 %fone, float %fadd, float 3.000000e+00
  ret float %select
}

; select(foeq(f,1.0),0.0,fsub.nsz(f,1.0)) stays
; With nsz the difference may be -0.0.
; CHECK-LABEL: @floats_6(
; CHECK: ret float %select
define float @floats_6(float %f) {
  %foeq = fcmp oeq float %f, 1.000000e+00
  %fsub = fsub nsz float %f, 1.000000e+00
  %select = select i1 %foeq, float 0.000000e+00, float %fsub
  ret float %select
}
