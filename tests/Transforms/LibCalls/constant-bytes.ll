; A library call may run on past the end of one row or field of a constant into the next.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"
@left = constant [2 x [3 x i8]] [[3 x i8] c"red", [3 x i8] c"fox"]
@right = constant [2 x [3 x i8]] [[3 x i8] c"red", [3 x i8] c"hen"]
@names = constant [2 x [4 x i8]] [[4 x i8] c"one\00", [4 x i8] c"go\00\00"]
@fields = constant { [2 x i8], i16, [4 x i8], i8 } { [2 x i8] c"ab", i16 25699, [4 x i8] zeroinitializer, i8 7 }
@padded = constant { i8, i32 } { i8 97, i32 98 }
@linked = constant { [8 x i8], ptr } { [8 x i8] c"abcdefgh", ptr @left }
@linked.too = constant { [8 x i8], ptr } { [8 x i8] c"abcdefgh", ptr @right }
@long = constant [256 x i8] zeroinitializer

; memchr(@left,120,6) => getelementptr inbounds nuw (i8, ptr @left, i64 5)
; CHECK-LABEL: @rows_1(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @left, i64 5)
define ptr @rows_1() {
  %memchr = call ptr @memchr(ptr @left, i32 120, i64 6)
  ret ptr %memchr
}

; memrchr(@left,102,6) => getelementptr inbounds nuw (i8, ptr @left, i64 3)
; CHECK-LABEL: @rows_2(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @left, i64 3)
define ptr @rows_2() {
  %memrchr = call ptr @memrchr(ptr @left, i32 102, i64 6)
  ret ptr %memrchr
}

; memcmp(@left,@right,6) => -1
; CHECK-LABEL: @rows_3(
; CHECK: ret i32 -1{{$}}
define i32 @rows_3() {
  %memcmp = call i32 @memcmp(ptr @left, ptr @right, i64 6)
  ret i32 %memcmp
}

; memcmp(@left,@right,3) => 0
; CHECK-LABEL: @rows_4(
; CHECK: ret i32 0{{$}}
define i32 @rows_4() {
  %memcmp = call i32 @memcmp(ptr @left, ptr @right, i64 3)
  ret i32 %memcmp
}

; strncmp(@left,@right,l)
; CHECK-LABEL: @rows_5(
; CHECK: icmp ugt i64 %l, 3
define i32 @rows_5(i64 %l) {
  %strncmp = call i32 @strncmp(ptr @left, ptr @right, i64 %l)
  ret i32 %strncmp
}

; strlen(gep(@names,4)) => 2
; CHECK-LABEL: @rows_6(
; CHECK: ret i64 2{{$}}
define i64 @rows_6() {
  %gep = getelementptr i8, ptr @names, i64 4
  %strlen = call i64 @strlen(ptr %gep)
  ret i64 %strlen
}

; strlen(gep(@names,l)) stays
; With 4 the length is 2, not -1.
; CHECK-LABEL: @rows_7(
; CHECK: call {{.*}}@strlen(
define i64 @rows_7(i64 %l) {
  %gep = getelementptr i8, ptr @names, i64 %l
  %strlen = call i64 @strlen(ptr %gep)
  ret i64 %strlen
}

; strlen(gep(@names,and(l,3)))
; CHECK-LABEL: @rows_8(
; CHECK-NOT: call
; CHECK: ret i64
define i64 @rows_8(i64 %l) {
  %and = and i64 %l, 3
  %gep = getelementptr i8, ptr @names, i64 %and
  %strlen = call i64 @strlen(ptr %gep)
  ret i64 %strlen
}

; strlen(@fields) => 4
; CHECK-LABEL: @fields_1(
; CHECK: ret i64 4{{$}}
define i64 @fields_1() {
  %strlen = call i64 @strlen(ptr @fields)
  ret i64 %strlen
}

; strlen(gep(@fields,3)) => 1
; CHECK-LABEL: @fields_2(
; CHECK: ret i64 1{{$}}
define i64 @fields_2() {
  %gep = getelementptr i8, ptr @fields, i64 3
  %strlen = call i64 @strlen(ptr %gep)
  ret i64 %strlen
}

; memchr(@fields,7,9) => getelementptr inbounds nuw (i8, ptr @fields, i64 8)
; CHECK-LABEL: @fields_3(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @fields, i64 8)
define ptr @fields_3() {
  %memchr = call ptr @memchr(ptr @fields, i32 7, i64 9)
  ret ptr %memchr
}

; strlen(@long) => 0
; CHECK-LABEL: @fields_4(
; CHECK: ret i64 0{{$}}
define i64 @fields_4() {
  %strlen = call i64 @strlen(ptr @long)
  ret i64 %strlen
}

; strlen(@padded) stays
; CHECK-LABEL: @unknown_1(
; CHECK: call {{.*}}@strlen(
define i64 @unknown_1() {
  %strlen = call i64 @strlen(ptr @padded)
  ret i64 %strlen
}

; memchr(@padded,98,8) stays
; CHECK-LABEL: @unknown_2(
; CHECK: call {{.*}}@memchr(
define ptr @unknown_2() {
  %memchr = call ptr @memchr(ptr @padded, i32 98, i64 8)
  ret ptr %memchr
}

; memchr(@linked,0,16) stays
; CHECK-LABEL: @unknown_3(
; CHECK: call {{.*}}@memchr(
define ptr @unknown_3() {
  %memchr = call ptr @memchr(ptr @linked, i32 0, i64 16)
  ret ptr %memchr
}

; memchr(@linked,0,8) => null
; CHECK-LABEL: @unknown_4(
; CHECK: ret ptr null
define ptr @unknown_4() {
  %memchr = call ptr @memchr(ptr @linked, i32 0, i64 8)
  ret ptr %memchr
}

; memcmp(@linked,@linked.too,16) stays
; CHECK-LABEL: @unknown_5(
; CHECK: call {{.*}}@memcmp(
define i32 @unknown_5() {
  %memcmp = call i32 @memcmp(ptr @linked, ptr @linked.too, i64 16)
  ret i32 %memcmp
}

; memcmp(@linked,@linked.too,l) stays
; CHECK-LABEL: @unknown_6(
; CHECK: call {{.*}}@memcmp(
define i32 @unknown_6(i64 %l) {
  %memcmp = call i32 @memcmp(ptr @linked, ptr @linked.too, i64 %l)
  ret i32 %memcmp
}

declare ptr @memchr(ptr, i32, i64)
declare ptr @memrchr(ptr, i32, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @strncmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
