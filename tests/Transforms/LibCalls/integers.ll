; Conversions, character classes and bit searches.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target triple = "x86_64-unknown-freebsd"
@str.12 = constant [6 x i8] c"  -12\00"
@str.12x = constant [4 x i8] c"12x\00"
@str.2147483648 = constant [11 x i8] c"2147483648\00"
@str.2147483648_ = constant [12 x i8] c"-2147483648\00"
@str.0x1F = constant [6 x i8] c"+0x1F\00"
@str.017 = constant [4 x i8] c"017\00"
@str.17 = constant [3 x i8] c"17\00"
@str.z = constant [2 x i8] c"z\00"
@str.1 = constant [4 x i8] c"-+1\00"
@str.9223372036854775808 = constant [20 x i8] c"9223372036854775808\00"
@str.1_ = constant [3 x i8] c"-1\00"

; abs(n)
; CHECK-LABEL: @bits_1(
; CHECK: @llvm.abs.i32(i32 %n, i1 true)
define i32 @bits_1(i32 %n) {
  %abs = call i32 @abs(i32 %n)
  ret i32 %abs
}

; ffs(8) => 4
; CHECK-LABEL: @bits_2(
; CHECK: ret i32 4{{$}}
define i32 @bits_2() {
  %ffs = call i32 @ffs(i32 8)
  ret i32 %ffs
}

; ffs(0) => 0
; CHECK-LABEL: @bits_3(
; CHECK: ret i32 0{{$}}
define i32 @bits_3() {
  %ffs = call i32 @ffs(i32 0)
  ret i32 %ffs
}

; ffsll(4294967296) => 33
; CHECK-LABEL: @bits_4(
; CHECK: ret i32 33{{$}}
define i32 @bits_4() {
  %ffsll = call i32 @ffsll(i64 4294967296)
  ret i32 %ffsll
}

; fls(8) => 4
; CHECK-LABEL: @bits_5(
; CHECK: ret i32 4{{$}}
define i32 @bits_5() {
  %fls = call i32 @fls(i32 8)
  ret i32 %fls
}

; isdigit(57) => 1
; CHECK-LABEL: @bits_6(
; CHECK: ret i32 1{{$}}
define i32 @bits_6() {
  %isdigit = call i32 @isdigit(i32 57)
  ret i32 %isdigit
}

; isdigit(58) => 0
; CHECK-LABEL: @bits_7(
; CHECK: ret i32 0{{$}}
define i32 @bits_7() {
  %isdigit = call i32 @isdigit(i32 58)
  ret i32 %isdigit
}

; isascii(128) => 0
; CHECK-LABEL: @bits_8(
; CHECK: ret i32 0{{$}}
define i32 @bits_8() {
  %isascii = call i32 @isascii(i32 128)
  ret i32 %isascii
}

; toascii(n)
; CHECK-LABEL: @bits_9(
; CHECK: and i32 %n, 127
define i32 @bits_9(i32 %n) {
  %toascii = call i32 @toascii(i32 %n)
  ret i32 %toascii
}

; atoi("  -12") => -12
; CHECK-LABEL: @numbers_1(
; CHECK: ret i32 -12{{$}}
define i32 @numbers_1() {
  %atoi = call i32 @atoi(ptr @str.12)
  ret i32 %atoi
}

; atoi("12x") stays
; CHECK-LABEL: @numbers_2(
; CHECK: call {{.*}}@atoi(
define i32 @numbers_2() {
  %atoi = call i32 @atoi(ptr @str.12x)
  ret i32 %atoi
}

; atoi("2147483648") stays
; CHECK-LABEL: @numbers_3(
; CHECK: call {{.*}}@atoi(
define i32 @numbers_3() {
  %atoi = call i32 @atoi(ptr @str.2147483648)
  ret i32 %atoi
}

; atoi("-2147483648") => -2147483648
; CHECK-LABEL: @numbers_4(
; CHECK: ret i32 -2147483648{{$}}
define i32 @numbers_4() {
  %atoi = call i32 @atoi(ptr @str.2147483648_)
  ret i32 %atoi
}

; strtol("+0x1F",null,0) => 31
; CHECK-LABEL: @numbers_5(
; CHECK: ret i64 31{{$}}
define i64 @numbers_5() {
  %strtol = call i64 @strtol(ptr @str.0x1F, ptr null, i32 0)
  ret i64 %strtol
}

; strtol("017",null,0) => 15
; CHECK-LABEL: @numbers_6(
; CHECK: ret i64 15{{$}}
define i64 @numbers_6() {
  %strtol = call i64 @strtol(ptr @str.017, ptr null, i32 0)
  ret i64 %strtol
}

; strtol("17",null,0) => 17
; CHECK-LABEL: @numbers_7(
; CHECK: ret i64 17{{$}}
define i64 @numbers_7() {
  %strtol = call i64 @strtol(ptr @str.17, ptr null, i32 0)
  ret i64 %strtol
}

; strtol("z",null,36) => 35
; CHECK-LABEL: @numbers_8(
; CHECK: ret i64 35{{$}}
define i64 @numbers_8() {
  %strtol = call i64 @strtol(ptr @str.z, ptr null, i32 36)
  ret i64 %strtol
}

; strtol("17",null,1) stays
; CHECK-LABEL: @numbers_9(
; CHECK: call i64 @strtol(ptr nonnull captures(none) @str.
define i64 @numbers_9() {
  %strtol = call i64 @strtol(ptr @str.17, ptr null, i32 1)
  ret i64 %strtol
}

; strtol("-+1",null,10) stays
; CHECK-LABEL: @numbers_10(
; CHECK: call i64 @strtol(ptr nonnull captures(none) @str.
define i64 @numbers_10() {
  %strtol = call i64 @strtol(ptr @str.1, ptr null, i32 10)
  ret i64 %strtol
}

; strtol("9223372036854775808",null,10) stays
; It sets errno.
; CHECK-LABEL: @numbers_11(
; CHECK: call i64 @strtol(ptr nonnull captures(none) @str.
define i64 @numbers_11() {
  %strtol = call i64 @strtol(ptr @str.9223372036854775808, ptr null, i32 10)
  ret i64 %strtol
}

; strtoul("-1",null,10) => -1
; CHECK-LABEL: @numbers_12(
; CHECK: ret i64 -1{{$}}
define i64 @numbers_12() {
  %strtoul = call i64 @strtoul(ptr @str.1_, ptr null, i32 10)
  ret i64 %strtoul
}

; strtol("17",gep.inbounds(p,8),10)
; CHECK-LABEL: @numbers_13(
; CHECK: store ptr getelementptr inbounds nuw (i8, ptr @str.17, i64 2)
; CHECK: ret i64 17
define i64 @numbers_13(ptr %p) {
  %gep = getelementptr inbounds i8, ptr %p, i64 8
  %strtol = call i64 @strtol(ptr @str.17, ptr %gep, i32 10)
  ret i64 %strtol
}

; strtol("17",p,10) stays
; CHECK-LABEL: @numbers_14(
; CHECK: call {{.*}}@strtol(
define i64 @numbers_14(ptr %p) {
  %strtol = call i64 @strtol(ptr @str.17, ptr %p, i32 10)
  ret i64 %strtol
}

; strtod(p,null)
; CHECK-LABEL: @numbers_15(
; CHECK: @strtod(ptr captures(none) %p
define double @numbers_15(ptr %p) {
  %strtod = call double @strtod(ptr %p, ptr null)
  ret double %strtod
}

declare i32 @abs(i32)
declare i32 @ffs(i32)
declare i32 @ffsll(i64)
declare i32 @fls(i32)
declare i32 @isdigit(i32)
declare i32 @isascii(i32)
declare i32 @toascii(i32)
declare i32 @atoi(ptr)
declare i64 @strtol(ptr, ptr, i32)
declare i64 @strtoul(ptr, ptr, i32)
declare double @strtod(ptr, ptr)
