; Intrinsics on integers, pointers and vectors.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

@table = constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @target to i64), i64 ptrtoint (ptr @table to i64)) to i32)]
@target = global i8 0

; abs(abs(x,false),true) => @abs(x,false)
; CHECK-LABEL: @bits_1(
; CHECK: ret i8 %abs{{$}}
define i8 @bits_1(i8 %x) {
  %abs = call i8 @llvm.abs(i8 %x, i1 false)
  %abs2 = call i8 @llvm.abs(i8 %abs, i1 true)
  ret i8 %abs2
}

; bswap(bswap(s)) => s
; CHECK-LABEL: @bits_2(
; CHECK: ret i16 %s{{$}}
define i16 @bits_2(i16 %s) {
  %bswap = call i16 @llvm.bswap(i16 %s)
  %bswap2 = call i16 @llvm.bswap(i16 %bswap)
  ret i16 %bswap2
}

; bitreverse(bswap(s)) stays
; CHECK-LABEL: @bits_3(
; CHECK: ret i16 %bitreverse
define i16 @bits_3(i16 %s) {
  %bswap = call i16 @llvm.bswap(i16 %s)
  %bitreverse = call i16 @llvm.bitreverse(i16 %bswap)
  ret i16 %bitreverse
}

; ctpop(shl(1,x)) => 1
; CHECK-LABEL: @bits_4(
; CHECK: ret i8 1{{$}}
define i8 @bits_4(i8 %x) {
  %shl = shl i8 1, %x
  %ctpop = call i8 @llvm.ctpop(i8 %shl)
  ret i8 %ctpop
}

; ctpop(and(x,1)) => and(x,1)
; CHECK-LABEL: @bits_5(
; CHECK: ret i8 %and{{$}}
define i8 @bits_5(i8 %x) {
  %and = and i8 %x, 1
  %ctpop = call i8 @llvm.ctpop(i8 %and)
  ret i8 %ctpop
}

; ctpop(and(x,2)) stays
; CHECK-LABEL: @bits_6(
; CHECK: ret i8 %ctpop
define i8 @bits_6(i8 %x) {
  %and = and i8 %x, 2
  %ctpop = call i8 @llvm.ctpop(i8 %and)
  ret i8 %ctpop
}

; cttz(shl(1,x),false) => x
; CHECK-LABEL: @bits_7(
; CHECK: ret i8 %x{{$}}
define i8 @bits_7(i8 %x) {
  %shl = shl i8 1, %x
  %cttz = call i8 @llvm.cttz(i8 %shl, i1 false)
  ret i8 %cttz
}

; ctlz(lshr(-1,x),false) => x
; CHECK-LABEL: @bits_8(
; CHECK: ret i8 %x{{$}}
define i8 @bits_8(i8 %x) {
  %lshr = lshr i8 -1, %x
  %ctlz = call i8 @llvm.ctlz(i8 %lshr, i1 false)
  ret i8 %ctlz
}

; ctlz(ashr(-9,x),false) => 0
; CHECK-LABEL: @bits_9(
; CHECK: ret i8 0{{$}}
define i8 @bits_9(i8 %x) {
  %ashr = ashr i8 -9, %x
  %ctlz = call i8 @llvm.ctlz(i8 %ashr, i1 false)
  ret i8 %ctlz
}

; ctlz(lshr(127,x),false) stays
; CHECK-LABEL: @bits_10(
; CHECK: ret i8 %ctlz
define i8 @bits_10(i8 %x) {
  %lshr = lshr i8 127, %x
  %ctlz = call i8 @llvm.ctlz(i8 %lshr, i1 false)
  ret i8 %ctlz
}

; fshl(x,poison,y) => poison
; CHECK-LABEL: @bits_11(
; CHECK: ret i8 poison
define i8 @bits_11(i8 %x, i8 %y) {
  %fshl = call i8 @llvm.fshl(i8 %x, i8 poison, i8 %y)
  ret i8 %fshl
}

; fshl(undef,undef,y) => undef
; CHECK-LABEL: @bits_12(
; CHECK: ret i8 undef
define i8 @bits_12(i8 %y) {
  %fshl = call i8 @llvm.fshl(i8 undef, i8 undef, i8 %y)
  ret i8 %fshl
}

; fshl(x,y,16) => x
; CHECK-LABEL: @bits_13(
; CHECK: ret i8 %x{{$}}
define i8 @bits_13(i8 %x, i8 %y) {
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %y, i8 16)
  ret i8 %fshl
}

; fshr(x,y,undef) => y
; CHECK-LABEL: @bits_14(
; CHECK: ret i8 %y{{$}}
define i8 @bits_14(i8 %x, i8 %y) {
  %fshr = call i8 @llvm.fshr(i8 %x, i8 %y, i8 undef)
  ret i8 %fshr
}

; fshl(0,0,x) => 0
; CHECK-LABEL: @bits_15(
; CHECK: ret i8 0{{$}}
define i8 @bits_15(i8 %x) {
  %fshl = call i8 @llvm.fshl(i8 0, i8 0, i8 %x)
  ret i8 %fshl
}

; fshr(-1,-1,x) => -1
; CHECK-LABEL: @bits_16(
; CHECK: ret i8 -1{{$}}
define i8 @bits_16(i8 %x) {
  %fshr = call i8 @llvm.fshr(i8 -1, i8 -1, i8 %x)
  ret i8 %fshr
}

; fshl(x,y,1) stays
; CHECK-LABEL: @bits_17(
; CHECK: ret i8 %fshl
define i8 @bits_17(i8 %x, i8 %y) {
  %fshl = call i8 @llvm.fshl(i8 %x, i8 %y, i8 1)
  ret i8 %fshl
}

; umax(x,undef) => -1
; CHECK-LABEL: @extremes_1(
; CHECK: ret i8 -1{{$}}
define i8 @extremes_1(i8 %x) {
  %umax = call i8 @llvm.umax(i8 %x, i8 undef)
  ret i8 %umax
}

; smin(undef,x) => -128
; CHECK-LABEL: @extremes_2(
; CHECK: ret i8 -128{{$}}
define i8 @extremes_2(i8 %x) {
  %smin = call i8 @llvm.smin(i8 undef, i8 %x)
  ret i8 %smin
}

; smax(smax(x,y),y) => @smax(x,y)
; CHECK-LABEL: @extremes_3(
; CHECK: ret i8 %smax{{$}}
define i8 @extremes_3(i8 %x, i8 %y) {
  %smax = call i8 @llvm.smax(i8 %x, i8 %y)
  %smax2 = call i8 @llvm.smax(i8 %smax, i8 %y)
  ret i8 %smax2
}

; smax(smin(x,y),y) => y
; CHECK-LABEL: @extremes_4(
; CHECK: ret i8 %y{{$}}
define i8 @extremes_4(i8 %x, i8 %y) {
  %smin = call i8 @llvm.smin(i8 %x, i8 %y)
  %smax = call i8 @llvm.smax(i8 %smin, i8 %y)
  ret i8 %smax
}

; umax(umin(x,y),umax(y,x)) => @umax(y,x)
; CHECK-LABEL: @extremes_5(
; CHECK: ret i8 %umax{{$}}
define i8 @extremes_5(i8 %x, i8 %y) {
  %umin = call i8 @llvm.umin(i8 %x, i8 %y)
  %umax = call i8 @llvm.umax(i8 %y, i8 %x)
  %umax2 = call i8 @llvm.umax(i8 %umin, i8 %umax)
  ret i8 %umax2
}

; smax(umin(x,y),y) stays
; CHECK-LABEL: @extremes_6(
; CHECK: ret i8 %smax
define i8 @extremes_6(i8 %x, i8 %y) {
  %umin = call i8 @llvm.umin(i8 %x, i8 %y)
  %smax = call i8 @llvm.smax(i8 %umin, i8 %y)
  ret i8 %smax
}

; umin(u,<0,poison>) => 0
; CHECK-LABEL: @extremes_7(
; CHECK: ret <2 x i8> zeroinitializer
define <2 x i8> @extremes_7(<2 x i8> %u) {
  %umin = call <2 x i8> @llvm.umin(<2 x i8> %u, <2 x i8> <i8 0, i8 poison>)
  ret <2 x i8> %umin
}

; umax(or(x,y),x) => or(x,y)
; CHECK-LABEL: @extremes_8(
; CHECK: ret i8 %or{{$}}
define i8 @extremes_8(i8 %x, i8 %y) {
  %or = or i8 %x, %y
  %umax = call i8 @llvm.umax(i8 %or, i8 %x)
  ret i8 %umax
}

; smax(x,-128) => x
; CHECK-LABEL: @extremes_9(
; CHECK: ret i8 %x{{$}}
define i8 @extremes_9(i8 %x) {
  %smax = call i8 @llvm.smax(i8 %x, i8 -128)
  ret i8 %smax
}

; scmp.i8(x,x) => 0
; CHECK-LABEL: @extremes_10(
; CHECK: ret i8 0{{$}}
define i8 @extremes_10(i8 %x) {
  %scmp = call i8 @llvm.scmp(i8 %x, i8 %x)
  ret i8 %scmp
}

; ucmp.i8(or(x,16),7) => 1
; CHECK-LABEL: @extremes_11(
; CHECK: ret i8 1{{$}}
define i8 @extremes_11(i8 %x) {
  %or = or i8 %x, 16
  %ucmp = call i8 @llvm.ucmp(i8 %or, i8 7)
  ret i8 %ucmp
}

; scmp.i8(or(x,-128),7) => -1
; CHECK-LABEL: @extremes_12(
; CHECK: ret i8 -1{{$}}
define i8 @extremes_12(i8 %x) {
  %or = or i8 %x, -128
  %scmp = call i8 @llvm.scmp(i8 %or, i8 7)
  ret i8 %scmp
}

; scmp.i8(x,y) stays
; CHECK-LABEL: @extremes_13(
; CHECK: ret i8 %scmp
define i8 @extremes_13(i8 %x, i8 %y) {
  %scmp = call i8 @llvm.scmp(i8 %x, i8 %y)
  ret i8 %scmp
}

; field(uadd.with.overflow(x,undef),0) => -1
; CHECK-LABEL: @checked_1(
; CHECK: ret i8 -1{{$}}
define i8 @checked_1(i8 %x) {
  %uadd = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 undef)
  %field = extractvalue { i8, i1 } %uadd, 0
  ret i8 %field
}

; field(usub.with.overflow(x,x),1) => false
; CHECK-LABEL: @checked_2(
; CHECK: ret i1 false
define i1 @checked_2(i8 %x) {
  %usub = call { i8, i1 } @llvm.usub.with.overflow(i8 %x, i8 %x)
  %field = extractvalue { i8, i1 } %usub, 1
  ret i1 %field
}

; field(smul.with.overflow(x,0),0) => 0
; CHECK-LABEL: @checked_3(
; CHECK: ret i8 0{{$}}
define i8 @checked_3(i8 %x) {
  %smul = call { i8, i1 } @llvm.smul.with.overflow(i8 %x, i8 0)
  %field = extractvalue { i8, i1 } %smul, 0
  ret i8 %field
}

; field(sadd.with.overflow(x,poison),1) => poison
; CHECK-LABEL: @checked_4(
; CHECK: ret i1 poison
define i1 @checked_4(i8 %x) {
  %sadd = call { i8, i1 } @llvm.sadd.with.overflow(i8 %x, i8 poison)
  %field = extractvalue { i8, i1 } %sadd, 1
  ret i1 %field
}

; field(sadd.with.overflow(x,1),1) stays
; CHECK-LABEL: @checked_5(
; CHECK: ret i1 %field
define i1 @checked_5(i8 %x) {
  %sadd = call { i8, i1 } @llvm.sadd.with.overflow(i8 %x, i8 1)
  %field = extractvalue { i8, i1 } %sadd, 1
  ret i1 %field
}

; uadd.sat(x,-1) => -1
; CHECK-LABEL: @checked_6(
; CHECK: ret i8 -1{{$}}
define i8 @checked_6(i8 %x) {
  %uadd_sat = call i8 @llvm.uadd.sat(i8 %x, i8 -1)
  ret i8 %uadd_sat
}

; sadd.sat(x,-1) stays
; CHECK-LABEL: @checked_7(
; CHECK: ret i8 %sadd_sat
define i8 @checked_7(i8 %x) {
  %sadd_sat = call i8 @llvm.sadd.sat(i8 %x, i8 -1)
  ret i8 %sadd_sat
}

; sadd.sat(0,x) => x
; CHECK-LABEL: @checked_8(
; CHECK: ret i8 %x{{$}}
define i8 @checked_8(i8 %x) {
  %sadd_sat = call i8 @llvm.sadd.sat(i8 0, i8 %x)
  ret i8 %sadd_sat
}

; usub.sat(0,x) => 0
; CHECK-LABEL: @checked_9(
; CHECK: ret i8 0{{$}}
define i8 @checked_9(i8 %x) {
  %usub_sat = call i8 @llvm.usub.sat(i8 0, i8 %x)
  ret i8 %usub_sat
}

; ssub.sat(0,x) stays
; CHECK-LABEL: @checked_10(
; CHECK: ret i8 %ssub_sat
define i8 @checked_10(i8 %x) {
  %ssub_sat = call i8 @llvm.ssub.sat(i8 0, i8 %x)
  ret i8 %ssub_sat
}

; ssub.sat(x,0) => x
; CHECK-LABEL: @checked_11(
; CHECK: ret i8 %x{{$}}
define i8 @checked_11(i8 %x) {
  %ssub_sat = call i8 @llvm.ssub.sat(i8 %x, i8 0)
  ret i8 %ssub_sat
}

; smul.fix(0,x,2) => 0
; CHECK-LABEL: @checked_12(
; CHECK: ret i8 0{{$}}
define i8 @checked_12(i8 %x) {
  %smul_fix = call i8 @llvm.smul.fix(i8 0, i8 %x, i32 2)
  ret i8 %smul_fix
}

; smul.fix(x,4,2) => x
; CHECK-LABEL: @checked_13(
; CHECK: ret i8 %x{{$}}
define i8 @checked_13(i8 %x) {
  %smul_fix = call i8 @llvm.smul.fix(i8 %x, i8 4, i32 2)
  ret i8 %smul_fix
}

; smul.fix(x,-128,7) stays
; That is -1.
; CHECK-LABEL: @checked_14(
; CHECK: ret i8 %smul_fix
define i8 @checked_14(i8 %x) {
  %smul_fix = call i8 @llvm.smul.fix(i8 %x, i8 -128, i32 7)
  ret i8 %smul_fix
}

; ptrmask(p,poison) => poison
; CHECK-LABEL: @pointers_1(
; CHECK: ret ptr poison
define ptr @pointers_1(ptr %p) {
  %ptrmask = call ptr @llvm.ptrmask(ptr %p, i64 poison)
  ret ptr %ptrmask
}

; ptrmask(null,l) => null
; CHECK-LABEL: @pointers_2(
; CHECK: ret ptr null
define ptr @pointers_2(i64 %l) {
  %ptrmask = call ptr @llvm.ptrmask(ptr null, i64 %l)
  ret ptr %ptrmask
}

; ptrmask(p,ptrtoint.i64(p)) => p
; CHECK-LABEL: @pointers_3(
; CHECK: ret ptr %p{{$}}
define ptr @pointers_3(ptr %p) {
  %ptrtoint = ptrtoint ptr %p to i64
  %ptrmask = call ptr @llvm.ptrmask(ptr %p, i64 %ptrtoint)
  ret ptr %ptrmask
}

; ptrmask(ptrmask(p,l),l) => @ptrmask(p,l)
; CHECK-LABEL: @pointers_4(
; CHECK: ret ptr %ptrmask{{$}}
define ptr @pointers_4(ptr %p, i64 %l) {
  %ptrmask = call ptr @llvm.ptrmask(ptr %p, i64 %l)
  %ptrmask2 = call ptr @llvm.ptrmask(ptr %ptrmask, i64 %l)
  ret ptr %ptrmask2
}

; ptrmask(ptrmask(p,-16),-8) => @ptrmask(p,-16)
; CHECK-LABEL: @pointers_5(
; CHECK: ret ptr %ptrmask{{$}}
define ptr @pointers_5(ptr %p) {
  %ptrmask = call ptr @llvm.ptrmask(ptr %p, i64 -16)
  %ptrmask2 = call ptr @llvm.ptrmask(ptr %ptrmask, i64 -8)
  ret ptr %ptrmask2
}

; ptrmask(ptrmask(p,-8),-16) stays
; CHECK-LABEL: @pointers_6(
; CHECK: ret ptr %ptrmask2
define ptr @pointers_6(ptr %p) {
  %ptrmask = call ptr @llvm.ptrmask(ptr %p, i64 -8)
  %ptrmask2 = call ptr @llvm.ptrmask(ptr %ptrmask, i64 -16)
  ret ptr %ptrmask2
}

; load.relative.ptr(@table,0:i32) => @target
; CHECK-LABEL: @pointers_7(
; CHECK: ret ptr @target{{$}}
define ptr @pointers_7() {
  %load_relative = call ptr @llvm.load.relative(ptr @table, i32 0)
  ret ptr %load_relative
}

; load.relative.ptr(@table,2:i32) stays
; CHECK-LABEL: @pointers_8(
; CHECK: ret ptr %load_relative
define ptr @pointers_8() {
  %load_relative = call ptr @llvm.load.relative(ptr @table, i32 2)
  ret ptr %load_relative
}

; vscale.i32(), with vscale_range(2,2), => 2
; CHECK-LABEL: @vectors_1(
; CHECK: ret i32 2{{$}}
define i32 @vectors_1() vscale_range(2,2) {
  %vscale = call i32 @llvm.vscale()
  ret i32 %vscale
}

; vscale.i32() stays
; CHECK-LABEL: @vectors_2(
; CHECK: ret i32 %vscale
define i32 @vectors_2() {
  %vscale = call i32 @llvm.vscale()
  ret i32 %vscale
}

; vector.reverse(vector.reverse(u)) => u
; CHECK-LABEL: @vectors_3(
; CHECK: ret <2 x i8> %u{{$}}
define <2 x i8> @vectors_3(<2 x i8> %u) {
  %vector_reverse = call <2 x i8> @llvm.vector.reverse(<2 x i8> %u)
  %vector_reverse2 = call <2 x i8> @llvm.vector.reverse(<2 x i8> %vector_reverse)
  ret <2 x i8> %vector_reverse2
}

; vector.reverse(shuffle(u,poison,<1,1>)) => shuffle(u,poison,<1,1>)
; CHECK-LABEL: @vectors_4(
; CHECK: ret <2 x i8> %shuffle{{$}}
define <2 x i8> @vectors_4(<2 x i8> %u) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  %vector_reverse = call <2 x i8> @llvm.vector.reverse(<2 x i8> %shuffle)
  ret <2 x i8> %vector_reverse
}

; vector.reverse(shuffle(u,poison,<1,poison>)) stays
; CHECK-LABEL: @vectors_5(
; CHECK: ret <2 x i8> %vector_reverse
define <2 x i8> @vectors_5(<2 x i8> %u) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> poison, <2 x i32> <i32 1, i32 poison>
  %vector_reverse = call <2 x i8> @llvm.vector.reverse(<2 x i8> %shuffle)
  ret <2 x i8> %vector_reverse
}

; vector.reverse(u) stays
; CHECK-LABEL: @vectors_6(
; CHECK: ret <2 x i8> %vector_reverse
define <2 x i8> @vectors_6(<2 x i8> %u) {
  %vector_reverse = call <2 x i8> @llvm.vector.reverse(<2 x i8> %u)
  ret <2 x i8> %vector_reverse
}

; vector.extract.v2i8(vector.insert(v4,u,0),0) => u
; CHECK-LABEL: @vectors_7(
; CHECK: ret <2 x i8> %u{{$}}
define <2 x i8> @vectors_7(<4 x i8> %v4, <2 x i8> %u) {
  %vector_insert = call <4 x i8> @llvm.vector.insert(<4 x i8> %v4, <2 x i8> %u, i64 0)
  %vector_extract = call <2 x i8> @llvm.vector.extract(<4 x i8> %vector_insert, i64 0)
  ret <2 x i8> %vector_extract
}

; vector.extract.v2i8(vector.insert(v4,u,2),0) stays
; CHECK-LABEL: @vectors_8(
; CHECK: ret <2 x i8> %vector_extract
define <2 x i8> @vectors_8(<4 x i8> %v4, <2 x i8> %u) {
  %vector_insert = call <4 x i8> @llvm.vector.insert(<4 x i8> %v4, <2 x i8> %u, i64 2)
  %vector_extract = call <2 x i8> @llvm.vector.extract(<4 x i8> %vector_insert, i64 0)
  ret <2 x i8> %vector_extract
}

; masked.load.v2i8(p,0:v2i1,u) => u
; CHECK-LABEL: @vectors_9(
; CHECK: ret <2 x i8> %u{{$}}
define <2 x i8> @vectors_9(ptr %p, <2 x i8> %u) {
  %masked_load = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> zeroinitializer, <2 x i8> %u)
  ret <2 x i8> %masked_load
}

; masked.load.v2i8(p,m,u) stays
; CHECK-LABEL: @vectors_10(
; CHECK: ret <2 x i8> %masked_load
define <2 x i8> @vectors_10(ptr %p, <2 x i1> %m, <2 x i8> %u) {
  %masked_load = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> %m, <2 x i8> %u)
  ret <2 x i8> %masked_load
}
