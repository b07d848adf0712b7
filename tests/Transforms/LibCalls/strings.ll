; The functions of string.h that stop at a zero.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target datalayout = "e-i64:64-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"
@unterminated = constant [2 x i8] c"ab"
@buffer = global [8 x i8] zeroinitializer
@str.abc = constant [4 x i8] c"abc\00"
@str.xyz = constant [4 x i8] c"xyz\00"
@str.x = constant [2 x i8] c"x\00"
@str.abca = constant [5 x i8] c"abca\00"
@str.FF = constant [2 x i8] c"\FF\00"
@str.empty = constant [1 x i8] c"\00"
@str.x_00y = constant [4 x i8] c"x\00y\00"
@str.x_00z = constant [4 x i8] c"x\00z\00"
@str.ba = constant [3 x i8] c"ba\00"
@str.xyzc = constant [5 x i8] c"xyzc\00"
@str.ca = constant [3 x i8] c"ca\00"

; strlen("abc") => 3
; CHECK-LABEL: @strlen_1(
; CHECK: ret i64 3{{$}}
define i64 @strlen_1() {
  %strlen = call i64 @strlen(ptr @str.abc)
  ret i64 %strlen
}

; strlen(gep("abc",1)) => 2
; CHECK-LABEL: @strlen_2(
; CHECK: ret i64 2{{$}}
define i64 @strlen_2() {
  %gep = getelementptr i8, ptr @str.abc, i64 1
  %strlen = call i64 @strlen(ptr %gep)
  ret i64 %strlen
}

; strlen(@unterminated) stays
; CHECK-LABEL: @strlen_3(
; CHECK: call {{.*}}@strlen(
define i64 @strlen_3() {
  %strlen = call i64 @strlen(ptr @unterminated)
  ret i64 %strlen
}

; strlen(select(c,"abc","xyz")) => 3
; CHECK-LABEL: @strlen_4(
; CHECK: ret i64 3{{$}}
define i64 @strlen_4(i1 %c) {
  %select = select i1 %c, ptr @str.abc, ptr @str.xyz
  %strlen = call i64 @strlen(ptr %select)
  ret i64 %strlen
}

; strlen(select(c,"abc","x"))
; CHECK-LABEL: @strlen_5(
; CHECK: select i1 %c, i64 3, i64 1
define i64 @strlen_5(i1 %c) {
  %select = select i1 %c, ptr @str.abc, ptr @str.x
  %strlen = call i64 @strlen(ptr %select)
  ret i64 %strlen
}

; strlen(gep("abc",l))
; CHECK-LABEL: @strlen_6(
; CHECK: sub {{.*}}i64 3, %l
define i64 @strlen_6(i64 %l) {
  %gep = getelementptr i8, ptr @str.abc, i64 %l
  %strlen = call i64 @strlen(ptr %gep)
  ret i64 %strlen
}

; eq(strlen(p),0)
; CHECK-LABEL: @strlen_7(
; CHECK: load i8, ptr %p
; CHECK-NOT: call
define i1 @strlen_7(ptr %p) {
  %strlen = call i64 @strlen(ptr %p)
  %eq = icmp eq i64 %strlen, 0
  ret i1 %eq
}

; strlen(p)
; CHECK-LABEL: @strlen_8(
; CHECK: @strlen(ptr noundef nonnull dereferenceable(1) %p)
define i64 @strlen_8(ptr %p) {
  %strlen = call i64 @strlen(ptr %p)
  ret i64 %strlen
}

; strlen(p), where null is valid
; CHECK-LABEL: @strlen_9(
; CHECK: @strlen(ptr noundef dereferenceable(1) %p)
define i64 @strlen_9(ptr %p) null_pointer_is_valid {
  %strlen = call i64 @strlen(ptr %p)
  ret i64 %strlen
}

; strlen.nobuiltin("abc") stays
; CHECK-LABEL: @strlen_10(
; CHECK: call {{.*}}@strlen(
define i64 @strlen_10() {
  %strlen = call i64 @strlen(ptr @str.abc) nobuiltin
  ret i64 %strlen
}

; strnlen("abc",l)
; CHECK-LABEL: @strlen_11(
; CHECK: @llvm.umin.i64(i64 %l, i64 3)
define i64 @strlen_11(i64 %l) {
  %strnlen = call i64 @strnlen(ptr @str.abc, i64 %l)
  ret i64 %strnlen
}

; strnlen(p,0) => 0
; CHECK-LABEL: @strlen_12(
; CHECK: ret i64 0{{$}}
define i64 @strlen_12(ptr %p) {
  %strnlen = call i64 @strnlen(ptr %p, i64 0)
  ret i64 %strnlen
}

; strnlen(p,1)
; CHECK-LABEL: @strlen_13(
; CHECK: load i8
; CHECK: icmp ne i8
; CHECK-NOT: call
define i64 @strlen_13(ptr %p) {
  %strnlen = call i64 @strnlen(ptr %p, i64 1)
  ret i64 %strnlen
}

; eq(strnlen(p,5),0)
; CHECK-LABEL: @strlen_14(
; CHECK: load i8
; CHECK-NOT: call
define i1 @strlen_14(ptr %p) {
  %strnlen = call i64 @strnlen(ptr %p, i64 5)
  %eq = icmp eq i64 %strnlen, 0
  ret i1 %eq
}

; eq(strnlen(p,l),0) stays
; CHECK-LABEL: @strlen_15(
; CHECK: call {{.*}}@strnlen(
define i1 @strlen_15(ptr %p, i64 %l) {
  %strnlen = call i64 @strnlen(ptr %p, i64 %l)
  %eq = icmp eq i64 %strnlen, 0
  ret i1 %eq
}

; strnlen(p,5)
; CHECK-LABEL: @strlen_16(
; CHECK: @strnlen(ptr noundef nonnull dereferenceable(1) %p, i64 5)
define i64 @strlen_16(ptr %p) {
  %strnlen = call i64 @strnlen(ptr %p, i64 5)
  ret i64 %strnlen
}

; strchr("abca",98) => getelementptr inbounds nuw (i8, ptr @str.abca, i64 1)
; CHECK-LABEL: @strchr_1(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @str.abca, i64 1)
define ptr @strchr_1() {
  %strchr = call ptr @strchr(ptr @str.abca, i32 98)
  ret ptr %strchr
}

; strchr("abca",353) => "abca"
; CHECK-LABEL: @strchr_2(
; CHECK: ret ptr @str.abca{{$}}
define ptr @strchr_2() {
  %strchr = call ptr @strchr(ptr @str.abca, i32 353)
  ret ptr %strchr
}

; strchr("abca",0) => getelementptr inbounds nuw (i8, ptr @str.abca, i64 4)
; CHECK-LABEL: @strchr_3(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @str.abca, i64 4)
define ptr @strchr_3() {
  %strchr = call ptr @strchr(ptr @str.abca, i32 0)
  ret ptr %strchr
}

; strchr("abca",120) => null
; CHECK-LABEL: @strchr_4(
; CHECK: ret ptr null
define ptr @strchr_4() {
  %strchr = call ptr @strchr(ptr @str.abca, i32 120)
  ret ptr %strchr
}

; strrchr("abca",97) => getelementptr inbounds nuw (i8, ptr @str.abca, i64 3)
; CHECK-LABEL: @strchr_5(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @str.abca, i64 3)
define ptr @strchr_5() {
  %strrchr = call ptr @strrchr(ptr @str.abca, i32 97)
  ret ptr %strrchr
}

; strchr("abca",n)
; CHECK-LABEL: @strchr_6(
; CHECK: @memchr({{.*}}@str.abca, i32 %n, i64 5)
define ptr @strchr_6(i32 %n) {
  %strchr = call ptr @strchr(ptr @str.abca, i32 %n)
  ret ptr %strchr
}

; strrchr("abca",n)
; CHECK-LABEL: @strchr_7(
; CHECK: @memrchr({{.*}}@str.abca, i32 %n, i64 5)
define ptr @strchr_7(i32 %n) {
  %strrchr = call ptr @strrchr(ptr @str.abca, i32 %n)
  ret ptr %strrchr
}

; strchr(p,0)
; CHECK-LABEL: @strchr_8(
; CHECK: @strlen(
; CHECK: getelementptr inbounds
define ptr @strchr_8(ptr %p) {
  %strchr = call ptr @strchr(ptr %p, i32 0)
  ret ptr %strchr
}

; eq(strchr(p,0),null) => false
; CHECK-LABEL: @strchr_9(
; CHECK: ret i1 false
define i1 @strchr_9(ptr %p) {
  %strchr = call ptr @strchr(ptr %p, i32 0)
  %eq = icmp eq ptr %strchr, null
  ret i1 %eq
}

; eq(strchr(p,n),p)
; CHECK-LABEL: @strchr_10(
; CHECK: load i8, ptr %p
; CHECK-NOT: call
define i1 @strchr_10(ptr %p, i32 %n) {
  %strchr = call ptr @strchr(ptr %p, i32 %n)
  %eq = icmp eq ptr %strchr, %p
  ret i1 %eq
}

; eq(strrchr(p,n),p) stays
; CHECK-LABEL: @strchr_11(
; CHECK: call {{.*}}@strrchr(
define i1 @strchr_11(ptr %p, i32 %n) {
  %strrchr = call ptr @strrchr(ptr %p, i32 %n)
  %eq = icmp eq ptr %strrchr, %p
  ret i1 %eq
}

; strchr(p,97) stays
; CHECK-LABEL: @strchr_12(
; CHECK: call {{.*}}@strchr(
define ptr @strchr_12(ptr %p) {
  %strchr = call ptr @strchr(ptr %p, i32 97)
  ret ptr %strchr
}

; strcmp(p,p) => 0
; CHECK-LABEL: @strcmp_1(
; CHECK: ret i32 0{{$}}
define i32 @strcmp_1(ptr %p) {
  %strcmp = call i32 @strcmp(ptr %p, ptr %p)
  ret i32 %strcmp
}

; strcmp("abc","abca") => -1
; CHECK-LABEL: @strcmp_2(
; CHECK: ret i32 -1{{$}}
define i32 @strcmp_2() {
  %strcmp = call i32 @strcmp(ptr @str.abc, ptr @str.abca)
  ret i32 %strcmp
}

; strcmp("\FF","abc") => 1
; CHECK-LABEL: @strcmp_3(
; CHECK: ret i32 1{{$}}
define i32 @strcmp_3() {
  %strcmp = call i32 @strcmp(ptr @str.FF, ptr @str.abc)
  ret i32 %strcmp
}

; strcmp(p,"")
; CHECK-LABEL: @strcmp_4(
; CHECK: load i8, ptr %p
; CHECK: zext i8
; CHECK-NOT: sub
define i32 @strcmp_4(ptr %p) {
  %strcmp = call i32 @strcmp(ptr %p, ptr @str.empty)
  ret i32 %strcmp
}

; strcmp("",p)
; CHECK-LABEL: @strcmp_5(
; CHECK: load i8, ptr %p
; CHECK: sub nsw i32 0
define i32 @strcmp_5(ptr %p) {
  %strcmp = call i32 @strcmp(ptr @str.empty, ptr %p)
  ret i32 %strcmp
}

; slt(strcmp(@buffer,"abc"),0)
; CHECK-LABEL: @strcmp_6(
; CHECK: @memcmp({{.*}}i64 4)
define i1 @strcmp_6() {
  %strcmp = call i32 @strcmp(ptr @buffer, ptr @str.abc)
  %slt = icmp slt i32 %strcmp, 0
  ret i1 %slt
}

; slt(strcmp(@buffer,"abc"),0), under sanitize_memory, stays
; CHECK-LABEL: @strcmp_7(
; CHECK: call {{.*}}@strcmp(
define i1 @strcmp_7() sanitize_memory {
  %strcmp = call i32 @strcmp(ptr @buffer, ptr @str.abc)
  %slt = icmp slt i32 %strcmp, 0
  ret i1 %slt
}

; slt(strcmp(p,"abc"),0) stays
; memcmp might read past the end of %p.
; CHECK-LABEL: @strcmp_8(
; CHECK: call {{.*}}@strcmp(
define i1 @strcmp_8(ptr %p) {
  %strcmp = call i32 @strcmp(ptr %p, ptr @str.abc)
  %slt = icmp slt i32 %strcmp, 0
  ret i1 %slt
}

; strcmp(@buffer,"abc") stays
; CHECK-LABEL: @strcmp_9(
; CHECK: call {{.*}}@strcmp(
define i32 @strcmp_9() {
  %strcmp = call i32 @strcmp(ptr @buffer, ptr @str.abc)
  ret i32 %strcmp
}

; strncmp(p,q,0) => 0
; CHECK-LABEL: @strcmp_10(
; CHECK: ret i32 0{{$}}
define i32 @strcmp_10(ptr %p, ptr %q) {
  %strncmp = call i32 @strncmp(ptr %p, ptr %q, i64 0)
  ret i32 %strncmp
}

; strncmp(p,q,1)
; CHECK-LABEL: @strcmp_11(
; CHECK: load i8, ptr %p
; CHECK: load i8, ptr %q
; CHECK: sub nsw
define i32 @strcmp_11(ptr %p, ptr %q) {
  %strncmp = call i32 @strncmp(ptr %p, ptr %q, i64 1)
  ret i32 %strncmp
}

; strncmp("abc","abca",3) => 0
; CHECK-LABEL: @strcmp_12(
; CHECK: ret i32 0{{$}}
define i32 @strcmp_12() {
  %strncmp = call i32 @strncmp(ptr @str.abc, ptr @str.abca, i64 3)
  ret i32 %strncmp
}

; strncmp("abc","abca",4) => -1
; CHECK-LABEL: @strcmp_13(
; CHECK: ret i32 -1{{$}}
define i32 @strcmp_13() {
  %strncmp = call i32 @strncmp(ptr @str.abc, ptr @str.abca, i64 4)
  ret i32 %strncmp
}

; strncmp("abc","abca",l)
; CHECK-LABEL: @strcmp_14(
; CHECK: icmp ugt i64 %l, 3
; CHECK: sext i1
define i32 @strcmp_14(i64 %l) {
  %strncmp = call i32 @strncmp(ptr @str.abc, ptr @str.abca, i64 %l)
  ret i32 %strncmp
}

; strncmp("x\00y","x\00z",l) => 0
; CHECK-LABEL: @strcmp_15(
; CHECK: ret i32 0{{$}}
define i32 @strcmp_15(i64 %l) {
  %strncmp = call i32 @strncmp(ptr @str.x_00y, ptr @str.x_00z, i64 %l)
  ret i32 %strncmp
}

; strncmp(p,q,l)
; CHECK-LABEL: @strcmp_16(
; CHECK: @strncmp(ptr %p, ptr %q, i64 %l)
define i32 @strcmp_16(ptr %p, ptr %q, i64 %l) {
  %strncmp = call i32 @strncmp(ptr %p, ptr %q, i64 %l)
  ret i32 %strncmp
}

; strcpy(p,p) => p
; CHECK-LABEL: @strcpy_1(
; CHECK: ret ptr %p{{$}}
define ptr @strcpy_1(ptr %p) {
  %strcpy = call ptr @strcpy(ptr %p, ptr %p)
  ret ptr %strcpy
}

; strcpy(p,"abc")
; CHECK-LABEL: @strcpy_2(
; CHECK: store i32 6513249, ptr %p, align 1
; CHECK: ret ptr %p
define ptr @strcpy_2(ptr %p) {
  %strcpy = call ptr @strcpy(ptr %p, ptr @str.abc)
  ret ptr %strcpy
}

; strcpy(p,q) stays
; CHECK-LABEL: @strcpy_3(
; CHECK: call {{.*}}@strcpy(
define ptr @strcpy_3(ptr %p, ptr %q) {
  %strcpy = call ptr @strcpy(ptr %p, ptr %q)
  ret ptr %strcpy
}

; stpcpy(p,"abca")
; CHECK-LABEL: @strcpy_4(
; CHECK: getelementptr inbounds nuw i8, ptr %p, i64 4
; CHECK: @llvm.memcpy{{.*}}i64 5
define ptr @strcpy_4(ptr %p) {
  %stpcpy = call ptr @stpcpy(ptr %p, ptr @str.abca)
  ret ptr %stpcpy
}

; unused stpcpy(p,q)
; CHECK-LABEL: @strcpy_5(
; CHECK: @strcpy(
define void @strcpy_5(ptr %p, ptr %q) {
  %stpcpy = call ptr @stpcpy(ptr %p, ptr %q)
  ret void
}

; stpcpy(p,q) stays
; CHECK-LABEL: @strcpy_6(
; CHECK: call {{.*}}@stpcpy(
define ptr @strcpy_6(ptr %p, ptr %q) {
  %stpcpy = call ptr @stpcpy(ptr %p, ptr %q)
  ret ptr %stpcpy
}

; strncpy(p,q,0) => p
; CHECK-LABEL: @strcpy_7(
; CHECK: ret ptr %p{{$}}
define ptr @strcpy_7(ptr %p, ptr %q) {
  %strncpy = call ptr @strncpy(ptr %p, ptr %q, i64 0)
  ret ptr %strncpy
}

; strncpy(p,q,1)
; CHECK-LABEL: @strcpy_8(
; CHECK: load i8, ptr %q
; CHECK: store i8
; CHECK: ret ptr %p
define ptr @strcpy_8(ptr %p, ptr %q) {
  %strncpy = call ptr @strncpy(ptr %p, ptr %q, i64 1)
  ret ptr %strncpy
}

; stpncpy(p,q,1)
; CHECK-LABEL: @strcpy_9(
; CHECK: store i8
; CHECK: icmp ne i8
; CHECK: getelementptr
define ptr @strcpy_9(ptr %p, ptr %q) {
  %stpncpy = call ptr @stpncpy(ptr %p, ptr %q, i64 1)
  ret ptr %stpncpy
}

; strncpy(p,"",l)
; CHECK-LABEL: @strcpy_10(
; CHECK: @llvm.memset{{.*}}i8 0, i64 %l
define ptr @strcpy_10(ptr %p, i64 %l) {
  %strncpy = call ptr @strncpy(ptr %p, ptr @str.empty, i64 %l)
  ret ptr %strncpy
}

; strncpy(p,"abca",3)
; CHECK-LABEL: @strcpy_11(
; CHECK: @llvm.memcpy{{.*}}@str.abca, i64 3
define ptr @strcpy_11(ptr %p) {
  %strncpy = call ptr @strncpy(ptr %p, ptr @str.abca, i64 3)
  ret ptr %strncpy
}

; stpncpy(p,"abc",8)
; CHECK-LABEL: @strcpy_12(
; CHECK: store i64 6513249, ptr %p
; CHECK: getelementptr inbounds nuw i8, ptr %p, i64 3
define ptr @strcpy_12(ptr %p) {
  %stpncpy = call ptr @stpncpy(ptr %p, ptr @str.abc, i64 8)
  ret ptr %stpncpy
}

; strncpy(p,"abc",200) stays
; CHECK-LABEL: @strcpy_13(
; CHECK: call {{.*}}@strncpy(
define ptr @strcpy_13(ptr %p) {
  %strncpy = call ptr @strncpy(ptr %p, ptr @str.abc, i64 200)
  ret ptr %strncpy
}

; strncpy(p,q,5) stays
; CHECK-LABEL: @strcpy_14(
; CHECK: call {{.*}}@strncpy(
define ptr @strcpy_14(ptr %p, ptr %q) {
  %strncpy = call ptr @strncpy(ptr %p, ptr %q, i64 5)
  ret ptr %strncpy
}

; strcat(p,"") => p
; CHECK-LABEL: @strcpy_15(
; CHECK: ret ptr %p{{$}}
define ptr @strcpy_15(ptr %p) {
  %strcat = call ptr @strcat(ptr %p, ptr @str.empty)
  ret ptr %strcat
}

; strcat(p,"abca")
; CHECK-LABEL: @strcpy_16(
; CHECK: @strlen(
; CHECK: @llvm.memcpy{{.*}}%endptr, {{.*}}i64 5
; CHECK: ret ptr %p
define ptr @strcpy_16(ptr %p) {
  %strcat = call ptr @strcat(ptr %p, ptr @str.abca)
  ret ptr %strcat
}

; strcat(p,q) stays
; CHECK-LABEL: @strcpy_17(
; CHECK: call {{.*}}@strcat(
define ptr @strcpy_17(ptr %p, ptr %q) {
  %strcat = call ptr @strcat(ptr %p, ptr %q)
  ret ptr %strcat
}

; strncat(p,q,0) => p
; CHECK-LABEL: @strcpy_18(
; CHECK: ret ptr %p{{$}}
define ptr @strcpy_18(ptr %p, ptr %q) {
  %strncat = call ptr @strncat(ptr %p, ptr %q, i64 0)
  ret ptr %strncat
}

; strncat(p,"abca",4)
; CHECK-LABEL: @strcpy_19(
; CHECK: @llvm.memcpy{{.*}}i64 5
define ptr @strcpy_19(ptr %p) {
  %strncat = call ptr @strncat(ptr %p, ptr @str.abca, i64 4)
  ret ptr %strncat
}

; strncat(p,"abca",3) stays
; CHECK-LABEL: @strcpy_20(
; CHECK: call {{.*}}@strncat(
define ptr @strcpy_20(ptr %p) {
  %strncat = call ptr @strncat(ptr %p, ptr @str.abca, i64 3)
  ret ptr %strncat
}

; strndup("abc",3)
; CHECK-LABEL: @strcpy_21(
; CHECK: @strdup(
define ptr @strcpy_21() {
  %strndup = call ptr @strndup(ptr @str.abc, i64 3)
  ret ptr %strndup
}

; strndup("abc",2) stays
; CHECK-LABEL: @strcpy_22(
; CHECK: call {{.*}}@strndup(
define ptr @strcpy_22() {
  %strndup = call ptr @strndup(ptr @str.abc, i64 2)
  ret ptr %strndup
}

; strspn("abca","ba") => 2
; CHECK-LABEL: @spans_1(
; CHECK: ret i64 2{{$}}
define i64 @spans_1() {
  %strspn = call i64 @strspn(ptr @str.abca, ptr @str.ba)
  ret i64 %strspn
}

; strspn(p,"") => 0
; CHECK-LABEL: @spans_2(
; CHECK: ret i64 0{{$}}
define i64 @spans_2(ptr %p) {
  %strspn = call i64 @strspn(ptr %p, ptr @str.empty)
  ret i64 %strspn
}

; strcspn("abca","xyzc") => 2
; CHECK-LABEL: @spans_3(
; CHECK: ret i64 2{{$}}
define i64 @spans_3() {
  %strcspn = call i64 @strcspn(ptr @str.abca, ptr @str.xyzc)
  ret i64 %strcspn
}

; strcspn("",p) => 0
; CHECK-LABEL: @spans_4(
; CHECK: ret i64 0{{$}}
define i64 @spans_4(ptr %p) {
  %strcspn = call i64 @strcspn(ptr @str.empty, ptr %p)
  ret i64 %strcspn
}

; strcspn(p,"")
; CHECK-LABEL: @spans_5(
; CHECK: @strlen(
define i64 @spans_5(ptr %p) {
  %strcspn = call i64 @strcspn(ptr %p, ptr @str.empty)
  ret i64 %strcspn
}

; strcspn(p,"abc") stays
; CHECK-LABEL: @spans_6(
; CHECK: call {{.*}}@strcspn(
define i64 @spans_6(ptr %p) {
  %strcspn = call i64 @strcspn(ptr %p, ptr @str.abc)
  ret i64 %strcspn
}

; strpbrk("abca","xyzc") => getelementptr inbounds nuw (i8, ptr @str.abca, i64 2)
; CHECK-LABEL: @spans_7(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @str.abca, i64 2)
define ptr @spans_7() {
  %strpbrk = call ptr @strpbrk(ptr @str.abca, ptr @str.xyzc)
  ret ptr %strpbrk
}

; strpbrk("abca","xyz") => null
; CHECK-LABEL: @spans_8(
; CHECK: ret ptr null
define ptr @spans_8() {
  %strpbrk = call ptr @strpbrk(ptr @str.abca, ptr @str.xyz)
  ret ptr %strpbrk
}

; strpbrk(p,"x")
; CHECK-LABEL: @spans_9(
; CHECK: @strchr({{.*}}%p, i32 120)
define ptr @spans_9(ptr %p) {
  %strpbrk = call ptr @strpbrk(ptr %p, ptr @str.x)
  ret ptr %strpbrk
}

; strstr(p,"") => p
; CHECK-LABEL: @spans_10(
; CHECK: ret ptr %p{{$}}
define ptr @spans_10(ptr %p) {
  %strstr = call ptr @strstr(ptr %p, ptr @str.empty)
  ret ptr %strstr
}

; strstr("abca","ca") => getelementptr inbounds nuw (i8, ptr @str.abca, i64 2)
; CHECK-LABEL: @spans_11(
; CHECK: ret ptr getelementptr inbounds nuw (i8, ptr @str.abca, i64 2)
define ptr @spans_11() {
  %strstr = call ptr @strstr(ptr @str.abca, ptr @str.ca)
  ret ptr %strstr
}

; strstr("abca","ba") => null
; CHECK-LABEL: @spans_12(
; CHECK: ret ptr null
define ptr @spans_12() {
  %strstr = call ptr @strstr(ptr @str.abca, ptr @str.ba)
  ret ptr %strstr
}

; strstr(p,"x")
; CHECK-LABEL: @spans_13(
; CHECK: @strchr({{.*}}%p, i32 120)
define ptr @spans_13(ptr %p) {
  %strstr = call ptr @strstr(ptr %p, ptr @str.x)
  ret ptr %strstr
}

; strstr(p,"abc") stays
; CHECK-LABEL: @spans_14(
; CHECK: call {{.*}}@strstr(
define ptr @spans_14(ptr %p) {
  %strstr = call ptr @strstr(ptr %p, ptr @str.abc)
  ret ptr %strstr
}

; __strcpy_chk(p,"abc",4)
; CHECK-LABEL: @checked_1(
; CHECK: store i32 6513249
define ptr @checked_1(ptr %p) {
  %strcpy_chk = call ptr @__strcpy_chk(ptr %p, ptr @str.abc, i64 4)
  ret ptr %strcpy_chk
}

; __strcpy_chk(p,"abc",3) stays
; CHECK-LABEL: @checked_2(
; CHECK: call {{.*}}@__strcpy_chk(
define ptr @checked_2(ptr %p) {
  %strcpy_chk = call ptr @__strcpy_chk(ptr %p, ptr @str.abc, i64 3)
  ret ptr %strcpy_chk
}

; __strcpy_chk(p,q,-1)
; CHECK-LABEL: @checked_3(
; CHECK: @strcpy(
define ptr @checked_3(ptr %p, ptr %q) {
  %strcpy_chk = call ptr @__strcpy_chk(ptr %p, ptr %q, i64 -1)
  ret ptr %strcpy_chk
}

; __strncpy_chk(p,q,l,l)
; CHECK-LABEL: @checked_4(
; CHECK: @strncpy(
define ptr @checked_4(ptr %p, ptr %q, i64 %l) {
  %strncpy_chk = call ptr @__strncpy_chk(ptr %p, ptr %q, i64 %l, i64 %l)
  ret ptr %strncpy_chk
}

; __strlen_chk("abc",4) => 3
; CHECK-LABEL: @checked_5(
; CHECK: ret i64 3{{$}}
define i64 @checked_5() {
  %strlen_chk = call i64 @__strlen_chk(ptr @str.abc, i64 4)
  ret i64 %strlen_chk
}

; __memcpy_chk(p,q,9,9)
; CHECK-LABEL: @checked_6(
; CHECK: @llvm.memcpy
define ptr @checked_6(ptr %p, ptr %q) {
  %memcpy_chk = call ptr @__memcpy_chk(ptr %p, ptr %q, i64 9, i64 9)
  ret ptr %memcpy_chk
}

; __memcpy_chk(p,q,10,9) stays
; CHECK-LABEL: @checked_7(
; CHECK: call {{.*}}@__memcpy_chk(
define ptr @checked_7(ptr %p, ptr %q) {
  %memcpy_chk = call ptr @__memcpy_chk(ptr %p, ptr %q, i64 10, i64 9)
  ret ptr %memcpy_chk
}

; __memset_chk(p,0,l,-1)
; CHECK-LABEL: @checked_8(
; CHECK: @llvm.memset
define ptr @checked_8(ptr %p, i64 %l) {
  %memset_chk = call ptr @__memset_chk(ptr %p, i32 0, i64 %l, i64 -1)
  ret ptr %memset_chk
}

declare i64 @strlen(ptr)
declare i64 @strnlen(ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare ptr @strcpy(ptr, ptr)
declare ptr @stpcpy(ptr, ptr)
declare ptr @strncpy(ptr, ptr, i64)
declare ptr @stpncpy(ptr, ptr, i64)
declare ptr @strcat(ptr, ptr)
declare ptr @strncat(ptr, ptr, i64)
declare ptr @strndup(ptr, i64)
declare i64 @strspn(ptr, ptr)
declare i64 @strcspn(ptr, ptr)
declare ptr @strpbrk(ptr, ptr)
declare ptr @strstr(ptr, ptr)
declare ptr @__strcpy_chk(ptr, ptr, i64)
declare ptr @__strncpy_chk(ptr, ptr, i64, i64)
declare i64 @__strlen_chk(ptr, i64)
declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
declare ptr @__memset_chk(ptr, i32, i64, i64)
