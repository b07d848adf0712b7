; A new call needs a symbol that the target's C library has.
; RUN: opt -mtriple=x86_64-unknown-linux-gnu -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,GNU,STPCPY,SQRTF,LDEXPF
; RUN: opt -mtriple=x86_64-unknown-linux-musl -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,GNU,STPCPY,SQRTF,LDEXPF
; RUN: opt -mtriple=aarch64-unknown-linux-android -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,ISO,STPCPY,SQRTF,LDEXPF
; RUN: opt -mtriple=arm64-apple-macosx14 -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,ISO,STPCPY,SQRTF,LDEXPF
; RUN: opt -mtriple=x86_64-pc-windows-msvc -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,ISO,SPRINTF,SQRTF,EXP2F
; RUN: opt -mtriple=x86_64-w64-mingw32 -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,ISO,SPRINTF,SQRTF,EXP2F
; RUN: opt -mtriple=i686-pc-windows-msvc -data-layout=e -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,ISO,SPRINTF,SQRT,EXP2F
; RUN: opt -mtriple=i686-unknown-linux-android19 -data-layout=e -passes=instcombine -S %s | FileCheck %s --check-prefixes=PUTS,ISO,SPRINTF,SQRTF,LDEXPF
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=instcombine -S %s | FileCheck %s --check-prefixes=PRINTF,ISO,SPRINTF,SQRT,EXP2F
; RUN: opt -mtriple=amdgpu9.0a-amd-amdhsa -passes=instcombine -S %s | FileCheck %s --check-prefixes=PRINTF,ISO,SPRINTF,SQRT,EXP2F
; RUN: opt -mtriple=nvptx64-nvidia-cuda -passes=instcombine -S %s | FileCheck %s --check-prefixes=PRINTF,ISO,SPRINTF,SQRT,EXP2F
; RUN: opt -mtriple=bpfel -passes=instcombine -S %s | FileCheck %s --check-prefixes=PRINTF,ISO,SPRINTF,SQRT,EXP2F

@line = constant [4 x i8] c"%s\0A\00"
@plain = constant [3 x i8] c"%s\00"

; PUTS: call {{.*}}@puts(
; PRINTF: call {{.*}}@printf(
define void @greet(ptr %text) {
  call i32 (ptr, ...) @printf(ptr @line, ptr %text)
  ret void
}

; GNU: call {{.*}}@bcmp(
; ISO: call {{.*}}@memcmp(
define i1 @same(ptr %a, ptr %b, i64 %n) {
  %order = call i32 @memcmp(ptr %a, ptr %b, i64 %n)
  %equal = icmp eq i32 %order, 0
  ret i1 %equal
}

; GNU: call {{.*}}@exp10(
; ISO: call {{.*}}@pow(
define double @power(double %x) {
  %r = call double @pow(double 10.0, double %x)
  ret double %r
}

; STPCPY: call {{.*}}@stpcpy(
; SPRINTF: call {{.*}}@sprintf(
define i32 @copy(ptr %to, ptr %from) {
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr %to, ptr @plain, ptr %from)
  ret i32 %n
}

; SQRTF: call float @sqrtf(
; SQRT: call double @sqrt(
define float @root(float %x) {
  %wide = fpext float %x to double
  %r = call double @sqrt(double %wide)
  %narrow = fptrunc double %r to float
  ret float %narrow
}

; LDEXPF: call float @ldexpf(
; EXP2F: call float @exp2f(
define float @scale(i32 %n) {
  %x = sitofp i32 %n to float
  %r = call float @exp2f(float %x)
  ret float %r
}

declare i32 @printf(ptr, ...)
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @memcmp(ptr, ptr, i64)
declare double @pow(double, double)
declare double @sqrt(double)
declare float @exp2f(float)
