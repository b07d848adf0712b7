; With -mregparm=3, the first three words go in registers.
; RUN: opt -passes=instcombine -S %s | FileCheck %s
; CHECK: declare noundef i32 @fwrite(ptr inreg {{[^,]*}}, i32 inreg noundef, i32 inreg noundef, ptr noundef captures(none))
; CHECK: declare double @ldexp(double, i32 inreg)
target datalayout = "e-p:32:32"
target triple = "i386-unknown-linux-gnu"

@word = constant [3 x i8] c"hi\00"

define double @both(ptr %file, i32 %n) {
  call i32 @fputs(ptr inreg @word, ptr inreg %file)
  %x = sitofp i32 %n to double
  %r = call double @exp2(double %x)
  ret double %r
}

declare i32 @fputs(ptr inreg, ptr inreg)
declare double @exp2(double)

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"NumRegisterParameters", i32 3}
