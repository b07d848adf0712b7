; The functions of stdio.h.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"
@stderr = external global ptr
@str.empty = constant [1 x i8] c"\00"
@str.x = constant [2 x i8] c"x\00"
@str.pct_pct = constant [3 x i8] c"%%\00"
@str.pct = constant [2 x i8] c"%\00"
@str.hi_nl = constant [4 x i8] c"hi\0A\00"
@str.hi = constant [3 x i8] c"hi\00"
@str.pct_s = constant [3 x i8] c"%s\00"
@str.pct_c = constant [3 x i8] c"%c\00"
@str.pct_s_nl = constant [4 x i8] c"%s\0A\00"
@str.pct_d = constant [3 x i8] c"%d\00"
@str.hello = constant [6 x i8] c"hello\00"

; printf("") => 0
; CHECK-LABEL: @printf_1(
; CHECK: ret i32 0{{$}}
define i32 @printf_1() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.empty)
  ret i32 %printf
}

; unused printf("x")
; CHECK-LABEL: @printf_2(
; CHECK: @putchar(i32 120)
define void @printf_2() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.x)
  ret void
}

; unused printf("%%")
; CHECK-LABEL: @printf_3(
; CHECK: @putchar(i32 37)
define void @printf_3() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct_pct)
  ret void
}

; unused printf("%") stays
; CHECK-LABEL: @printf_4(
; CHECK: call {{.*}}@printf(
define void @printf_4() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct)
  ret void
}

; unused printf("hi\0A")
; CHECK-LABEL: @printf_5(
; CHECK: @puts({{.*}}@str
define void @printf_5() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.hi_nl)
  ret void
}

; unused printf("hi") stays
; CHECK-LABEL: @printf_6(
; CHECK: call {{.*}}@printf(
define void @printf_6() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.hi)
  ret void
}

; printf("hi\0A") stays
; puts does not return the count.
; CHECK-LABEL: @printf_7(
; CHECK: call {{.*}}@printf(
define i32 @printf_7() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.hi_nl)
  ret i32 %printf
}

; unused printf("%s","")
; CHECK-LABEL: @printf_8(
; CHECK-NOT: call
; CHECK: ret void
define void @printf_8() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct_s, ptr @str.empty)
  ret void
}

; unused printf("%s","%")
; CHECK-LABEL: @printf_9(
; CHECK: @putchar(i32 37)
define void @printf_9() {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct_s, ptr @str.pct)
  ret void
}

; unused printf("%s",n) stays
; CHECK-LABEL: @printf_10(
; CHECK: call {{.*}}@printf(
define void @printf_10(i32 %n) {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct_s, i32 %n)
  ret void
}

; unused printf("%c",n)
; CHECK-LABEL: @printf_11(
; CHECK: @putchar(i32 %n)
define void @printf_11(i32 %n) {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct_c, i32 %n)
  ret void
}

; unused printf("%s\0A",p)
; CHECK-LABEL: @printf_12(
; CHECK: @puts({{.*}}%p)
define void @printf_12(ptr %p) {
  %printf = call i32 (ptr, ...) @printf(ptr @str.pct_s_nl, ptr %p)
  ret void
}

; unused puts("")
; CHECK-LABEL: @printf_13(
; CHECK: @putchar(i32 10)
define void @printf_13() {
  %puts = call i32 @puts(ptr @str.empty)
  ret void
}

; sprintf(p,"hi")
; CHECK-LABEL: @sprintf_1(
; CHECK: @llvm.memcpy{{.*}}i64 3
; CHECK: ret i32 2
define i32 @sprintf_1(ptr %p) {
  %sprintf = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @str.hi)
  ret i32 %sprintf
}

; sprintf(p,"%c",n)
; CHECK-LABEL: @sprintf_2(
; CHECK: store i8 %
; CHECK: store i8 0
; CHECK: ret i32 1
define i32 @sprintf_2(ptr %p, i32 %n) {
  %sprintf = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @str.pct_c, i32 %n)
  ret i32 %sprintf
}

; unused sprintf(p,"%s",q)
; CHECK-LABEL: @sprintf_3(
; CHECK: @strcpy(
define void @sprintf_3(ptr %p, ptr %q) {
  %sprintf = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @str.pct_s, ptr %q)
  ret void
}

; sprintf(p,"%s","hi")
; CHECK-LABEL: @sprintf_4(
; CHECK: @llvm.memcpy{{.*}}i64 3
; CHECK: ret i32 2
define i32 @sprintf_4(ptr %p) {
  %sprintf = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @str.pct_s, ptr @str.hi)
  ret i32 %sprintf
}

; sprintf(p,"%s",q)
; CHECK-LABEL: @sprintf_5(
; CHECK: @stpcpy(
; CHECK: sub i64
define i32 @sprintf_5(ptr %p, ptr %q) {
  %sprintf = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @str.pct_s, ptr %q)
  ret i32 %sprintf
}

; sprintf(p,"%d",n) stays
; CHECK-LABEL: @sprintf_6(
; CHECK: call {{.*}}@sprintf(
define i32 @sprintf_6(ptr %p, i32 %n) {
  %sprintf = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @str.pct_d, i32 %n)
  ret i32 %sprintf
}

; snprintf(p,9,"hi")
; CHECK-LABEL: @sprintf_7(
; CHECK: @llvm.memcpy{{.*}}i64 3
; CHECK: ret i32 2
define i32 @sprintf_7(ptr %p) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 9, ptr @str.hi)
  ret i32 %snprintf
}

; snprintf(p,4,"%s","hello")
; CHECK-LABEL: @sprintf_8(
; CHECK: @llvm.memcpy{{.*}}i64 3
; CHECK: store i8 0
; CHECK: ret i32 5
define i32 @sprintf_8(ptr %p) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 4, ptr @str.pct_s, ptr @str.hello)
  ret i32 %snprintf
}

; snprintf(p,0,"hello")
; CHECK-LABEL: @sprintf_9(
; CHECK-NOT: store
; CHECK: ret i32 5
define i32 @sprintf_9(ptr %p) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 0, ptr @str.hello)
  ret i32 %snprintf
}

; snprintf(p,2,"%c",n)
; CHECK-LABEL: @sprintf_10(
; CHECK: store i8 %
; CHECK: store i8 0
; CHECK: ret i32 1
define i32 @sprintf_10(ptr %p, i32 %n) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 2, ptr @str.pct_c, i32 %n)
  ret i32 %snprintf
}

; snprintf(p,1,"%c",n)
; CHECK-LABEL: @sprintf_11(
; CHECK-NOT: store i8 %
; CHECK: store i8 0, ptr %p
; CHECK: ret i32 1
define i32 @sprintf_11(ptr %p, i32 %n) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 1, ptr @str.pct_c, i32 %n)
  ret i32 %snprintf
}

; snprintf(p,2147483648,"hi") stays
; CHECK-LABEL: @sprintf_12(
; CHECK: call {{.*}}@snprintf(
define i32 @sprintf_12(ptr %p) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 2147483648, ptr @str.hi)
  ret i32 %snprintf
}

; snprintf(p,l,"hi") stays
; CHECK-LABEL: @sprintf_13(
; CHECK: call {{.*}}@snprintf(
define i32 @sprintf_13(ptr %p, i64 %l) {
  %snprintf = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 %l, ptr @str.hi)
  ret i32 %snprintf
}

; unused fprintf(p,"hi")
; CHECK-LABEL: @streams_1(
; CHECK: @fwrite({{.*}}i64 2, i64 1, ptr %p)
define void @streams_1(ptr %p) {
  %fprintf = call i32 (ptr, ptr, ...) @fprintf(ptr %p, ptr @str.hi)
  ret void
}

; unused fprintf(p,"%c",n)
; CHECK-LABEL: @streams_2(
; CHECK: @fputc(i32 %n, ptr %p)
define void @streams_2(ptr %p, i32 %n) {
  %fprintf = call i32 (ptr, ptr, ...) @fprintf(ptr %p, ptr @str.pct_c, i32 %n)
  ret void
}

; unused fprintf(p,"%s",q)
; CHECK-LABEL: @streams_3(
; CHECK: @fputs(ptr %q, ptr %p)
define void @streams_3(ptr %p, ptr %q) {
  %fprintf = call i32 (ptr, ptr, ...) @fprintf(ptr %p, ptr @str.pct_s, ptr %q)
  ret void
}

; fprintf(p,"hi") stays
; CHECK-LABEL: @streams_4(
; CHECK: call {{.*}}@fprintf(
define i32 @streams_4(ptr %p) {
  %fprintf = call i32 (ptr, ptr, ...) @fprintf(ptr %p, ptr @str.hi)
  ret i32 %fprintf
}

; unused fputs("hi",p)
; CHECK-LABEL: @streams_5(
; CHECK: @fwrite(
define void @streams_5(ptr %p) {
  %fputs = call i32 @fputs(ptr @str.hi, ptr %p)
  ret void
}

; unused fputs("hi",p), under optsize, stays
; CHECK-LABEL: @streams_6(
; CHECK: call {{.*}}@fputs(
define void @streams_6(ptr %p) optsize {
  %fputs = call i32 @fputs(ptr @str.hi, ptr %p)
  ret void
}

; fwrite(q,0,l,p) stays
; CHECK-LABEL: @streams_7(
; CHECK: call {{.*}}@fwrite(
define i64 @streams_7(ptr %q, i64 %l, ptr %p) {
  %fwrite = call i64 @fwrite(ptr %q, i64 0, i64 %l, ptr %p)
  ret i64 %fwrite
}

; fwrite(q,0,9,p) => 0
; CHECK-LABEL: @streams_8(
; CHECK: ret i64 0{{$}}
define i64 @streams_8(ptr %q, ptr %p) {
  %fwrite = call i64 @fwrite(ptr %q, i64 0, i64 9, ptr %p)
  ret i64 %fwrite
}

; unused fwrite(q,1,1,p)
; CHECK-LABEL: @streams_9(
; CHECK: load i8, ptr %q
; CHECK: @fputc(
define void @streams_9(ptr %q, ptr %p) {
  %fwrite = call i64 @fwrite(ptr %q, i64 1, i64 1, ptr %p)
  ret void
}

; fwrite(q,1,1,p) stays
; CHECK-LABEL: @streams_10(
; CHECK: call {{.*}}@fwrite(
define i64 @streams_10(ptr %q, ptr %p) {
  %fwrite = call i64 @fwrite(ptr %q, i64 1, i64 1, ptr %p)
  ret i64 %fwrite
}

; fputc(n,load.ptr(@stderr))
; CHECK-LABEL: @cold_1(
; CHECK: @fputc({{.*}}) #[[COLD:[0-9]+]]
define i32 @cold_1(i32 %n) {
  %load = load ptr, ptr @stderr
  %fputc = call i32 @fputc(i32 %n, ptr %load)
  ret i32 %fputc
}

; vfprintf(load.ptr(@stderr),p,q)
; CHECK-LABEL: @cold_2(
; CHECK: @vfprintf({{.*}}) #[[COLD]]
define i32 @cold_2(ptr %p, ptr %q) {
  %load = load ptr, ptr @stderr
  %vfprintf = call i32 @vfprintf(ptr %load, ptr %p, ptr %q)
  ret i32 %vfprintf
}

; perror(p)
; CHECK-LABEL: @cold_3(
; CHECK: @perror(ptr %p) #[[COLD]]
define void @cold_3(ptr %p) {
  call void @perror(ptr %p)
  ret void
}

; exit(1)
; CHECK-LABEL: @cold_4(
; CHECK: @exit(i32 1) #[[COLD]]
define void @cold_4() {
  call void @exit(i32 1)
  ret void
}

; exit(0)
; CHECK-LABEL: @cold_5(
; CHECK: @exit(i32 0){{$}}
define void @cold_5() {
  call void @exit(i32 0)
  ret void
}

declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare i32 @fprintf(ptr, ptr, ...)
declare i32 @fputs(ptr, ptr)
declare i64 @fwrite(ptr, i64, i64, ptr)
declare i32 @fputc(i32, ptr)
declare i32 @vfprintf(ptr, ptr, ptr)
declare void @perror(ptr)
declare void @exit(i32)
