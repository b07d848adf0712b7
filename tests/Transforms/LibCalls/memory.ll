; The functions of string.h that take a length.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"
@aligned = global i32 0, align 4
@runs = constant [5 x i8] c"aaabb"
@same = constant [3 x i8] c"aaa"
@str.abc = constant [4 x i8] c"abc\00"
@str.abd = constant [4 x i8] c"abd\00"
@str.09_nl_0D = constant [4 x i8] c"\09\0A\0D\00"
@str.abcde = constant [6 x i8] c"abcde\00"

; memcpy(p,q,l)
; CHECK-LABEL: @transfer_1(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %q, i64 %l, i1 false)
; CHECK: ret ptr %p
define ptr @transfer_1(ptr %p, ptr %q, i64 %l) {
  %memcpy = call ptr @memcpy(ptr %p, ptr %q, i64 %l)
  ret ptr %memcpy
}

; mempcpy(p,q,L)
; CHECK-LABEL: @transfer_2(
; CHECK: @llvm.memcpy
; CHECK: getelementptr inbounds i8, ptr %p, i64 %L
define ptr @transfer_2(ptr %p, ptr %q, i64 noundef %L) {
  %mempcpy = call ptr @mempcpy(ptr %p, ptr %q, i64 %L)
  ret ptr %mempcpy
}

; memmove(p,q,select.i64(c,9,12))
; CHECK-LABEL: @transfer_3(
; CHECK: @llvm.memmove.p0.p0.i64(ptr noundef nonnull align 1 dereferenceable(9) %p
define ptr @transfer_3(i1 %c, ptr %p, ptr %q) {
  %select = select i1 %c, i64 9, i64 12
  %memmove = call ptr @memmove(ptr %p, ptr %q, i64 %select)
  ret ptr %memmove
}

; memset(p,n,l)
; CHECK-LABEL: @transfer_4(
; CHECK: trunc i32 %n to i8
; CHECK: @llvm.memset
define ptr @transfer_4(ptr %p, i32 %n, i64 %l) {
  %memset = call ptr @memset(ptr %p, i32 %n, i64 %l)
  ret ptr %memset
}

; bcopy(p,q,l)
; CHECK-LABEL: @transfer_5(
; CHECK: @llvm.memmove.p0.p0.i64(ptr align 1 %q, ptr align 1 %p
define void @transfer_5(ptr %p, ptr %q, i64 %l) {
  call void @bcopy(ptr %p, ptr %q, i64 %l)
  ret void
}

; realloc(null,l)
; CHECK-LABEL: @transfer_6(
; CHECK: @malloc(i64 %l)
define ptr @transfer_6(i64 %l) {
  %realloc = call ptr @realloc(ptr null, i64 %l)
  ret ptr %realloc
}

; realloc(p,l) stays
; CHECK-LABEL: @transfer_7(
; CHECK: call {{.*}}@realloc(
define ptr @transfer_7(ptr %p, i64 %l) {
  %realloc = call ptr @realloc(ptr %p, i64 %l)
  ret ptr %realloc
}

; memcmp(p,p,l) => 0
; CHECK-LABEL: @memcmp_1(
; CHECK: ret i32 0{{$}}
define i32 @memcmp_1(ptr %p, i64 %l) {
  %memcmp = call i32 @memcmp(ptr %p, ptr %p, i64 %l)
  ret i32 %memcmp
}

; memcmp(p,q,0) => 0
; CHECK-LABEL: @memcmp_2(
; CHECK: ret i32 0{{$}}
define i32 @memcmp_2(ptr %p, ptr %q) {
  %memcmp = call i32 @memcmp(ptr %p, ptr %q, i64 0)
  ret i32 %memcmp
}

; memcmp(p,q,1)
; CHECK-LABEL: @memcmp_3(
; CHECK: load i8, ptr %p
; CHECK: load i8, ptr %q
; CHECK: sub nsw
define i32 @memcmp_3(ptr %p, ptr %q) {
  %memcmp = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  ret i32 %memcmp
}

; memcmp("abc","abd",2) => 0
; CHECK-LABEL: @memcmp_4(
; CHECK: ret i32 0{{$}}
define i32 @memcmp_4() {
  %memcmp = call i32 @memcmp(ptr @str.abc, ptr @str.abd, i64 2)
  ret i32 %memcmp
}

; memcmp("abd","abc",3) => 1
; CHECK-LABEL: @memcmp_5(
; CHECK: ret i32 1{{$}}
define i32 @memcmp_5() {
  %memcmp = call i32 @memcmp(ptr @str.abd, ptr @str.abc, i64 3)
  ret i32 %memcmp
}

; memcmp("abd","abc",l)
; CHECK-LABEL: @memcmp_6(
; CHECK: icmp ugt i64 %l, 2
; CHECK: zext i1
define i32 @memcmp_6(i64 %l) {
  %memcmp = call i32 @memcmp(ptr @str.abd, ptr @str.abc, i64 %l)
  ret i32 %memcmp
}

; memcmp(@same,@runs,l) => 0
; A greater length than 3 is undefined.
; CHECK-LABEL: @memcmp_7(
; CHECK: ret i32 0{{$}}
define i32 @memcmp_7(i64 %l) {
  %memcmp = call i32 @memcmp(ptr @same, ptr @runs, i64 %l)
  ret i32 %memcmp
}

; eq(memcmp(@aligned,"abc",4),0)
; CHECK-LABEL: @memcmp_8(
; CHECK: load i32, ptr @aligned
; CHECK: icmp eq i32 {{.*}}, 6513249
define i1 @memcmp_8() {
  %memcmp = call i32 @memcmp(ptr @aligned, ptr @str.abc, i64 4)
  %eq = icmp eq i32 %memcmp, 0
  ret i1 %eq
}

; eq(memcmp(p,"abc",4),0)
; CHECK-LABEL: @memcmp_9(
; CHECK: @bcmp(
define i1 @memcmp_9(ptr %p) {
  %memcmp = call i32 @memcmp(ptr %p, ptr @str.abc, i64 4)
  %eq = icmp eq i32 %memcmp, 0
  ret i1 %eq
}

; eq.samesign(memcmp(p,q,l),0) stays
; bcmp may be negative where memcmp is positive.
; CHECK-LABEL: @memcmp_10(
; CHECK: call {{.*}}@memcmp(
define i1 @memcmp_10(ptr %p, ptr %q, i64 %l) {
  %memcmp = call i32 @memcmp(ptr %p, ptr %q, i64 %l)
  %eq = icmp samesign eq i32 %memcmp, 0
  ret i1 %eq
}

; slt(memcmp(p,q,l),0) stays
; CHECK-LABEL: @memcmp_11(
; CHECK: call {{.*}}@memcmp(
define i1 @memcmp_11(ptr %p, ptr %q, i64 %l) {
  %memcmp = call i32 @memcmp(ptr %p, ptr %q, i64 %l)
  %slt = icmp slt i32 %memcmp, 0
  ret i1 %slt
}

; memchr(p,n,0) => null
; CHECK-LABEL: @memchr_1(
; CHECK: ret ptr null
define ptr @memchr_1(ptr %p, i32 %n) {
  %memchr = call ptr @memchr(ptr %p, i32 %n, i64 0)
  ret ptr %memchr
}

; memchr(p,n,1)
; CHECK-LABEL: @memchr_2(
; CHECK: load i8, ptr %p
; CHECK: select i1 {{.*}}, ptr %p, ptr null
define ptr @memchr_2(ptr %p, i32 %n) {
  %memchr = call ptr @memchr(ptr %p, i32 %n, i64 1)
  ret ptr %memchr
}

; eq(memchr(p,n,9),p)
; CHECK-LABEL: @memchr_3(
; CHECK: load i8, ptr %p
; CHECK-NOT: call
define i1 @memchr_3(ptr %p, i32 %n) {
  %memchr = call ptr @memchr(ptr %p, i32 %n, i64 9)
  %eq = icmp eq ptr %memchr, %p
  ret i1 %eq
}

; memchr("abc",99,2) => null
; CHECK-LABEL: @memchr_4(
; CHECK: ret ptr null
define ptr @memchr_4() {
  %memchr = call ptr @memchr(ptr @str.abc, i32 99, i64 2)
  ret ptr %memchr
}

; memchr("abc",99,l)
; CHECK-LABEL: @memchr_5(
; CHECK: icmp ult i64 %l, 3
; CHECK: select i1 {{.*}}, ptr null, ptr getelementptr inbounds nuw (i8, ptr @str.abc, i64 2)
define ptr @memchr_5(i64 %l) {
  %memchr = call ptr @memchr(ptr @str.abc, i32 99, i64 %l)
  ret ptr %memchr
}

; memchr(@runs,n,5)
; CHECK-LABEL: @memchr_6(
; CHECK: icmp eq i8 {{.*}}, 98
; CHECK: @runs, i64 3
; CHECK: icmp eq i8 {{.*}}, 97
define ptr @memchr_6(i32 %n) {
  %memchr = call ptr @memchr(ptr @runs, i32 %n, i64 5)
  ret ptr %memchr
}

; memchr("abc",n,3) stays
; CHECK-LABEL: @memchr_7(
; CHECK: call {{.*}}@memchr(
define ptr @memchr_7(i32 %n) {
  %memchr = call ptr @memchr(ptr @str.abc, i32 %n, i64 3)
  ret ptr %memchr
}

; ne(memchr("\09\0A\0D",n,3),null)
; CHECK-LABEL: @memchr_8(
; CHECK: and i16 {{.*}}, 9728
; CHECK-NOT: call
define i1 @memchr_8(i32 %n) {
  %memchr = call ptr @memchr(ptr @str.09_nl_0D, i32 %n, i64 3)
  %ne = icmp ne ptr %memchr, null
  ret i1 %ne
}

; ne(memchr("\09\0A\0D",n,3),null), under optsize, stays
; CHECK-LABEL: @memchr_9(
; CHECK: call {{.*}}@memchr(
define i1 @memchr_9(i32 %n) optsize {
  %memchr = call ptr @memchr(ptr @str.09_nl_0D, i32 %n, i64 3)
  %ne = icmp ne ptr %memchr, null
  ret i1 %ne
}

; ne(memchr("abc",n,3),null) stays
; The set needs 128 bits.
; CHECK-LABEL: @memchr_10(
; CHECK: call {{.*}}@memchr(
define i1 @memchr_10(i32 %n) {
  %memchr = call ptr @memchr(ptr @str.abc, i32 %n, i64 3)
  %ne = icmp ne ptr %memchr, null
  ret i1 %ne
}

; memchr(p,97,l) stays
; CHECK-LABEL: @memchr_11(
; CHECK: call {{.*}}@memchr(
define ptr @memchr_11(ptr %p, i64 %l) {
  %memchr = call ptr @memchr(ptr %p, i32 97, i64 %l)
  ret ptr %memchr
}

; memrchr(p,n,0) => null
; CHECK-LABEL: @memchr_12(
; CHECK: ret ptr null
define ptr @memchr_12(ptr %p, i32 %n) {
  %memrchr = call ptr @memrchr(ptr %p, i32 %n, i64 0)
  ret ptr %memrchr
}

; memrchr(p,n,1)
; CHECK-LABEL: @memchr_13(
; CHECK: load i8, ptr %p
define ptr @memchr_13(ptr %p, i32 %n) {
  %memrchr = call ptr @memrchr(ptr %p, i32 %n, i64 1)
  ret ptr %memrchr
}

; memrchr(@runs,97,5) => getelementptr inbounds nuw (i8, ptr @runs, i64 2)
; CHECK-LABEL: @memchr_14(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @runs, i64 2)
define ptr @memchr_14() {
  %memrchr = call ptr @memrchr(ptr @runs, i32 97, i64 5)
  ret ptr %memrchr
}

; memrchr(@runs,98,3) => null
; CHECK-LABEL: @memchr_15(
; CHECK: ret ptr null
define ptr @memchr_15() {
  %memrchr = call ptr @memrchr(ptr @runs, i32 98, i64 3)
  ret ptr %memrchr
}

; memrchr(@runs,97,l) stays
; CHECK-LABEL: @memchr_16(
; CHECK: call {{.*}}@memrchr(
define ptr @memchr_16(i64 %l) {
  %memrchr = call ptr @memrchr(ptr @runs, i32 97, i64 %l)
  ret ptr %memrchr
}

; memrchr("abc",98,l)
; CHECK-LABEL: @memchr_17(
; CHECK: icmp ult i64 %l, 2
; CHECK: ptr null, ptr getelementptr inbounds nuw (i8, ptr @str.abc, i64 1)
define ptr @memchr_17(i64 %l) {
  %memrchr = call ptr @memrchr(ptr @str.abc, i32 98, i64 %l)
  ret ptr %memrchr
}

; memrchr(@same,n,L)
; CHECK-LABEL: @memchr_18(
; CHECK: icmp eq {{.*}}, 97
; CHECK: getelementptr {{.*}}@same
; CHECK-NOT: call
define ptr @memchr_18(i32 %n, i64 noundef %L) {
  %memrchr = call ptr @memrchr(ptr @same, i32 %n, i64 %L)
  ret ptr %memrchr
}

; memrchr(@same,n,4) stays
; CHECK-LABEL: @memchr_19(
; CHECK: call {{.*}}@memrchr(
define ptr @memchr_19(i32 %n) {
  %memrchr = call ptr @memrchr(ptr @same, i32 %n, i64 4)
  ret ptr %memrchr
}

; memccpy(p,q,n,0) => null
; CHECK-LABEL: @memchr_20(
; CHECK: ret ptr null
define ptr @memchr_20(ptr %p, ptr %q, i32 %n) {
  %memccpy = call ptr @memccpy(ptr %p, ptr %q, i32 %n, i64 0)
  ret ptr %memccpy
}

; memccpy(p,"abcde",99,9)
; CHECK-LABEL: @memchr_21(
; CHECK: @llvm.memcpy{{.*}}i64 3
; CHECK: getelementptr inbounds nuw i8, ptr %p, i64 3
define ptr @memchr_21(ptr %p) {
  %memccpy = call ptr @memccpy(ptr %p, ptr @str.abcde, i32 99, i64 9)
  ret ptr %memccpy
}

; memccpy(p,"abcde",101,3)
; CHECK-LABEL: @memchr_22(
; CHECK: @llvm.memcpy{{.*}}i64 3
; CHECK: ret ptr null
define ptr @memchr_22(ptr %p) {
  %memccpy = call ptr @memccpy(ptr %p, ptr @str.abcde, i32 101, i64 3)
  ret ptr %memccpy
}

; memccpy(p,"abcde",120,9) stays
; CHECK-LABEL: @memchr_23(
; CHECK: call {{.*}}@memccpy(
define ptr @memchr_23(ptr %p) {
  %memccpy = call ptr @memccpy(ptr %p, ptr @str.abcde, i32 120, i64 9)
  ret ptr %memccpy
}

; memccpy(p,q,99,9) stays
; CHECK-LABEL: @memchr_24(
; CHECK: call {{.*}}@memccpy(
define ptr @memchr_24(ptr %p, ptr %q) {
  %memccpy = call ptr @memccpy(ptr %p, ptr %q, i32 99, i64 9)
  ret ptr %memccpy
}

declare ptr @memcpy(ptr, ptr, i64)
declare ptr @mempcpy(ptr, ptr, i64)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare void @bcopy(ptr, ptr, i64)
declare ptr @realloc(ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @memchr(ptr, i32, i64)
declare ptr @memrchr(ptr, i32, i64)
declare ptr @memccpy(ptr, ptr, i32, i64)
