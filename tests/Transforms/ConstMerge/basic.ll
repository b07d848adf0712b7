; RUN: opt -passes=constmerge -S %s | FileCheck %s

@first = private unnamed_addr constant [2 x i8] c"a\00", align 1
@second = private unnamed_addr constant [2 x i8] c"a\00", align 4
@compared = internal constant i8 1
@also_compared = internal constant i8 1

; CHECK: @first = private unnamed_addr constant [2 x i8] c"a\00", align 4
; CHECK: @all = constant [4 x ptr] [ptr @first, ptr @first, ptr @compared, ptr @also_compared]
@all = constant [4 x ptr] [ptr @first, ptr @second, ptr @compared, ptr @also_compared]
