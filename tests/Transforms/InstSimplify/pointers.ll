; Addresses, loads of constants, and comparisons of pointers.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

@text = constant [4 x i8] c"abcd"
@zeros = constant [4 x i32] zeroinitializer
@cell = internal global i32 0
@exported = global i32 0

; gep(p,0) => p
; CHECK-LABEL: @address_1(
; CHECK: ret ptr %p{{$}}
define ptr @address_1(ptr %p) {
  %gep = getelementptr i8, ptr %p, i64 0
  ret ptr %gep
}

; gep(p,poison) => poison
; CHECK-LABEL: @address_2(
; CHECK: ret ptr poison
define ptr @address_2(ptr %p) {
  %gep = getelementptr i8, ptr %p, i64 poison
  ret ptr %gep
}

; gep(undef,l) => undef
; CHECK-LABEL: @address_3(
; CHECK: ret ptr undef
define ptr @address_3(i64 %l) {
  %gep = getelementptr i8, ptr undef, i64 %l
  ret ptr %gep
}

; gep(p,sub(ptrtoint.i64(gep(p,l)),ptrtoint.i64(p))) => gep(p,l)
; CHECK-LABEL: @address_4(
; CHECK: ret ptr %gep{{$}}
define ptr @address_4(ptr %p, i64 %l) {
  %gep = getelementptr i8, ptr %p, i64 %l
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr %p to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  %gep2 = getelementptr i8, ptr %p, i64 %sub
  ret ptr %gep2
}

; gep.i32(p,ashr.exact(sub(ptrtoint.i64(gep(p,l)),ptrtoint.i64(p)),2)) => gep(p,l)
; CHECK-LABEL: @address_5(
; CHECK: ret ptr %gep{{$}}
define ptr @address_5(ptr %p, i64 %l) {
  %gep = getelementptr i8, ptr %p, i64 %l
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr %p to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  %ashr = ashr exact i64 %sub, 2
  %gep2 = getelementptr i32, ptr %p, i64 %ashr
  ret ptr %gep2
}

; gep.i32(p,sdiv.exact(sub(ptrtoint.i64(gep(p,l)),ptrtoint.i64(p)),4)) => gep(p,l)
; CHECK-LABEL: @address_6(
; CHECK: ret ptr %gep{{$}}
define ptr @address_6(ptr %p, i64 %l) {
  %gep = getelementptr i8, ptr %p, i64 %l
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr %p to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  %sdiv = sdiv exact i64 %sub, 4
  %gep2 = getelementptr i32, ptr %p, i64 %sdiv
  ret ptr %gep2
}

; gep.i32(p,ashr(sub(ptrtoint.i64(gep(p,l)),ptrtoint.i64(p)),2)) stays
; CHECK-LABEL: @address_7(
; CHECK: ret ptr %gep2
define ptr @address_7(ptr %p, i64 %l) {
  %gep = getelementptr i8, ptr %p, i64 %l
  %ptrtoint = ptrtoint ptr %gep to i64
  %ptrtoint2 = ptrtoint ptr %p to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  %ashr = ashr i64 %sub, 2
  %gep2 = getelementptr i32, ptr %p, i64 %ashr
  ret ptr %gep2
}

; gep(p,sub(ptrtoint.i64(q),ptrtoint.i64(p))) stays
; It has the address of %q, but belongs to the object of %p.
; CHECK-LABEL: @address_8(
; CHECK: ret ptr %gep
define ptr @address_8(ptr %q, ptr %p) {
  %ptrtoint = ptrtoint ptr %q to i64
  %ptrtoint2 = ptrtoint ptr %p to i64
  %sub = sub i64 %ptrtoint, %ptrtoint2
  %gep = getelementptr i8, ptr %p, i64 %sub
  ret ptr %gep
}

; load.i8(gep(@text,2)) => 99
; CHECK-LABEL: @load_1(
; CHECK: ret i8 99{{$}}
define i8 @load_1() {
  %gep = getelementptr i8, ptr @text, i64 2
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.i32(gep.i32(@zeros,l)) => 0
; CHECK-LABEL: @load_2(
; CHECK: ret i32 0{{$}}
define i32 @load_2(i64 %l) {
  %gep = getelementptr i32, ptr @zeros, i64 %l
  %load = load i32, ptr %gep
  ret i32 %load
}

; load.i8(gep(launder.invariant.group(@text),1)) => 98
; CHECK-LABEL: @load_3(
; CHECK: ret i8 98{{$}}
define i8 @load_3() {
  %launder_invariant_group = call ptr @llvm.launder.invariant.group(ptr @text)
  %gep = getelementptr i8, ptr %launder_invariant_group, i64 1
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.i8(gep(@text,l)) stays
; CHECK-LABEL: @load_4(
; CHECK: ret i8 %load
define i8 @load_4(i64 %l) {
  %gep = getelementptr i8, ptr @text, i64 %l
  %load = load i8, ptr %gep
  ret i8 %load
}

; load.volatile.i8(@text) stays
; CHECK-LABEL: @load_5(
; CHECK: ret i8 %load
define i8 @load_5() {
  %load = load volatile i8, ptr @text
  ret i8 %load
}

; load.i32(@cell) stays
; CHECK-LABEL: @load_6(
; CHECK: ret i32 %load
define i32 @load_6() {
  %load = load i32, ptr @cell
  ret i32 %load
}

; eq(gep(p,1),gep(p,2)) => false
; CHECK-LABEL: @compare_1(
; CHECK: ret i1 false
define i1 @compare_1(ptr %p) {
  %gep = getelementptr i8, ptr %p, i64 1
  %gep2 = getelementptr i8, ptr %p, i64 2
  %eq = icmp eq ptr %gep, %gep2
  ret i1 %eq
}

; ult(gep.inbounds(p,-1),gep.inbounds(p,2)) => true
; CHECK-LABEL: @compare_2(
; CHECK: ret i1 true
define i1 @compare_2(ptr %p) {
  %gep = getelementptr inbounds i8, ptr %p, i64 -1
  %gep2 = getelementptr inbounds i8, ptr %p, i64 2
  %ult = icmp ult ptr %gep, %gep2
  ret i1 %ult
}

; ult(gep(p,1),gep(p,2)) stays
; CHECK-LABEL: @compare_3(
; CHECK: ret i1 %ult
define i1 @compare_3(ptr %p) {
  %gep = getelementptr i8, ptr %p, i64 1
  %gep2 = getelementptr i8, ptr %p, i64 2
  %ult = icmp ult ptr %gep, %gep2
  ret i1 %ult
}

; eq(alloca.i32(),gep(alloca.i16(),1)) => false
; CHECK-LABEL: @compare_4(
; CHECK: ret i1 false
define i1 @compare_4() {
  %slot = alloca i32
  %slot2 = alloca i16
  %gep = getelementptr i8, ptr %slot2, i64 1
  %eq = icmp eq ptr %slot, %gep
  ret i1 %eq
}

; eq(alloca.i32(),gep(alloca.i16(),2)) stays
; The end of one may be the start of the other.
; CHECK-LABEL: @compare_5(
; CHECK: ret i1 %eq
define i1 @compare_5() {
  %slot = alloca i32
  %slot2 = alloca i16
  %gep = getelementptr i8, ptr %slot2, i64 2
  %eq = icmp eq ptr %slot, %gep
  ret i1 %eq
}

; eq(alloca.i32(),@cell) => false
; CHECK-LABEL: @compare_6(
; CHECK: ret i1 false
define i1 @compare_6() {
  %slot = alloca i32
  %eq = icmp eq ptr %slot, @cell
  ret i1 %eq
}

; lifetime.start.void(alloca.i32()); lifetime.end.void(alloca.i32()); lifetime.start.void(alloca.i16()); eq(alloca.i32(),alloca.i16()) stays
; They may share a slot.
; CHECK-LABEL: @compare_7(
; CHECK: ret i1 %eq
define i1 @compare_7() {
  %slot = alloca i32
  call void @llvm.lifetime.start(ptr %slot)
  call void @llvm.lifetime.end(ptr %slot)
  %slot2 = alloca i16
  call void @llvm.lifetime.start(ptr %slot2)
  %eq = icmp eq ptr %slot, %slot2
  ret i1 %eq
}

; eq(malloc[noalias](4),@cell) => false
; CHECK-LABEL: @compare_8(
; CHECK: ret i1 false
define i1 @compare_8() {
  %malloc = call noalias ptr @malloc(i64 4)
  %eq = icmp eq ptr %malloc, @cell
  ret i1 %eq
}

; eq(gep.inbounds(malloc[noalias](4),l),select(c,@cell,alloca.i8())) => false
; CHECK-LABEL: @compare_9(
; CHECK: ret i1 false
define i1 @compare_9(i64 %l, i1 %c) {
  %malloc = call noalias ptr @malloc(i64 4)
  %gep = getelementptr inbounds i8, ptr %malloc, i64 %l
  %slot = alloca i8
  %select = select i1 %c, ptr @cell, ptr %slot
  %eq = icmp eq ptr %gep, %select
  ret i1 %eq
}

; eq(gep(malloc[noalias](4),l),@cell) stays
; Without inbounds, the offset can lead anywhere.
; CHECK-LABEL: @compare_10(
; CHECK: ret i1 %eq
define i1 @compare_10(i64 %l) {
  %malloc = call noalias ptr @malloc(i64 4)
  %gep = getelementptr i8, ptr %malloc, i64 %l
  %eq = icmp eq ptr %gep, @cell
  ret i1 %eq
}

; eq(malloc[noalias](4),@exported) stays
; CHECK-LABEL: @compare_11(
; CHECK: ret i1 %eq
define i1 @compare_11() {
  %malloc = call noalias ptr @malloc(i64 4)
  %eq = icmp eq ptr %malloc, @exported
  ret i1 %eq
}

; eq(malloc[noalias](4),alloca.i8()), where null is valid, stays
; CHECK-LABEL: @compare_12(
; CHECK: ret i1 %eq
define i1 @compare_12() null_pointer_is_valid {
  %malloc = call noalias ptr @malloc(i64 4)
  %slot = alloca i8
  %eq = icmp eq ptr %malloc, %slot
  ret i1 %eq
}

; eq(alloca.i8(),null) => false
; CHECK-LABEL: @compare_13(
; CHECK: ret i1 false
define i1 @compare_13() {
  %slot = alloca i8
  %eq = icmp eq ptr %slot, null
  ret i1 %eq
}

; eq(alloca.i8(),null), where null is valid, stays
; CHECK-LABEL: @compare_14(
; CHECK: ret i1 %eq
define i1 @compare_14() null_pointer_is_valid {
  %slot = alloca i8
  %eq = icmp eq ptr %slot, null
  ret i1 %eq
}

; eq(gep.inbounds(p,4),null) => false
; CHECK-LABEL: @compare_15(
; CHECK: ret i1 false
define i1 @compare_15(ptr %p) {
  %gep = getelementptr inbounds i8, ptr %p, i64 4
  %eq = icmp eq ptr %gep, null
  ret i1 %eq
}

; eq(gep.inbounds(p3,4),null) stays
; CHECK-LABEL: @compare_16(
; CHECK: ret i1 %eq
define i1 @compare_16(ptr addrspace(3) %p3) {
  %gep = getelementptr inbounds i8, ptr addrspace(3) %p3, i64 4
  %eq = icmp eq ptr addrspace(3) %gep, null
  ret i1 %eq
}

; eq(gep.nuw(p3,or(l,1)),null) => false
; CHECK-LABEL: @compare_17(
; CHECK: ret i1 false
define i1 @compare_17(i64 %l, ptr addrspace(3) %p3) {
  %or = or i64 %l, 1
  %gep = getelementptr nuw i8, ptr addrspace(3) %p3, i64 %or
  %eq = icmp eq ptr addrspace(3) %gep, null
  ret i1 %eq
}

; use(load.i8(p)); eq(p,null) => false
; CHECK-LABEL: @compare_18(
; CHECK: ret i1 false
define i1 @compare_18(ptr %p) {
  %load = load i8, ptr %p
  call void (...) @use(i8 %load)
  %eq = icmp eq ptr %p, null
  ret i1 %eq
}

; use(load.i8(p)); eq(p,null), where null is valid, stays
; CHECK-LABEL: @compare_19(
; CHECK: ret i1 %eq
define i1 @compare_19(ptr %p) null_pointer_is_valid {
  %load = load i8, ptr %p
  call void (...) @use(i8 %load)
  %eq = icmp eq ptr %p, null
  ret i1 %eq
}

; use(load.volatile.i8(p)); eq(p,null) stays
; CHECK-LABEL: @compare_20(
; CHECK: ret i1 %eq
define i1 @compare_20(ptr %p) {
  %load = load volatile i8, ptr %p
  call void (...) @use(i8 %load)
  %eq = icmp eq ptr %p, null
  ret i1 %eq
}

declare ptr @malloc(i64)
declare void @use(...)
