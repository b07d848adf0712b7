; RUN: opt -passes=globaldce -S < %s | FileCheck %s
; RUN: opt -passes=globalopt -S < %s | FileCheck %s
; The linker may pick this copy of a comdat, so it keeps every alias that other modules may expect in it.

$pair = comdat any
@pair = weak_odr global [2 x i32] zeroinitializer, comdat
@alone = global i32 0

; CHECK-NOT: @outside
; CHECK: @first = linkonce_odr alias
; CHECK: @second = linkonce_odr alias
; CHECK: @chained = linkonce_odr alias
@outside = linkonce_odr alias i32, ptr @alone
@first = linkonce_odr alias i32, ptr @pair
@second = linkonce_odr alias i32, getelementptr (i8, ptr @pair, i64 4)
@chained = linkonce_odr alias i32, ptr @first
