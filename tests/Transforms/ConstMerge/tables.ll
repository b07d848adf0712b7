; RUN: opt -passes=constmerge -S %s | FileCheck %s --implicit-check-not=@second_
; Tables become equal once what they point at has been merged.

; CHECK: @first_text = private unnamed_addr constant [2 x i8] c"a\00"
; CHECK: @first_table = private unnamed_addr constant [1 x ptr] [ptr getelementptr (i8, ptr @first_text, i64 1)]
@first_text = private unnamed_addr constant [2 x i8] c"a\00"
@first_table = private unnamed_addr constant [1 x ptr] [ptr getelementptr (i8, ptr @first_text, i64 1)]
@second_table = private unnamed_addr constant [1 x ptr] [ptr getelementptr (i8, ptr @second_text, i64 1)]
@second_text = private unnamed_addr constant [2 x i8] c"a\00"

; CHECK: @mutable = private unnamed_addr global
; CHECK: @pinned = private unnamed_addr constant
; CHECK: @typed = private unnamed_addr constant
; CHECK: @per_thread = private thread_local unnamed_addr constant
@mutable = private unnamed_addr global [2 x i8] c"a\00"
@pinned = private unnamed_addr constant [2 x i8] c"a\00"
@typed = private unnamed_addr constant [2 x i8] c"a\00", !type !0
@per_thread = private thread_local unnamed_addr constant [2 x i8] c"a\00"
@llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"

; CHECK: @users = global [2 x ptr] [ptr @first_table, ptr @first_table]
@users = global [2 x ptr] [ptr @first_table, ptr @second_table]

!0 = !{i64 0, !"text"}
