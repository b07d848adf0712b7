; RUN: opt -passes=rel-lookup-table-converter -mtriple=x86_64-linux-gnu -S %s | FileCheck %s
; RUN: opt -passes=rel-lookup-table-converter -mtriple=i386-linux-gnu -S %s | FileCheck %s --check-prefix=KEPT
; KEPT: @names = private constant [2 x ptr]

@zero = private constant [5 x i8] c"zero\00"
@one = private constant [4 x i8] c"one\00"
@elsewhere = external constant [4 x i8]

; CHECK-NOT: @names =
; CHECK:     @names.rel = private unnamed_addr constant [2 x i32]
; CHECK-SAME:  [i32 trunc (i64 sub (i64 ptrtoint (ptr @zero to i64), i64 ptrtoint (ptr @names.rel to i64)) to i32),
@names = private constant [2 x ptr] [ptr @zero, ptr @one]
@far = private constant [2 x ptr] [ptr @zero, ptr @elsewhere]
@shared = private constant [2 x ptr] [ptr @one, ptr @zero]

; CHECK-LABEL: @lookup(
; CHECK-NEXT:    [[WIDE:%.*]] = sext i8 %i to i32
; CHECK-NEXT:    %reltable.shift = shl i32 [[WIDE]], 2
; CHECK-NEXT:    %reltable.intrinsic = call ptr @llvm.load.relative.i32(ptr @names.rel, i32 %reltable.shift)
; CHECK-NEXT:    ret ptr %reltable.intrinsic
define ptr @lookup(i8 %i) {
  %entry = getelementptr inbounds [2 x ptr], ptr @names, i32 0, i8 %i
  %name = load ptr, ptr %entry
  ret ptr %name
}

; Another library's data may be more than 2 GiB away.
; CHECK-LABEL: @entry_may_be_far(
; CHECK:         load ptr, ptr %entry
define ptr @entry_may_be_far(i32 %i) {
  %entry = getelementptr inbounds ptr, ptr @far, i32 %i
  %name = load ptr, ptr %entry
  ret ptr %name
}

; CHECK-LABEL: @address_is_returned(
; CHECK-NEXT:    getelementptr inbounds ptr, ptr @shared
define ptr @address_is_returned(i32 %i) {
  %entry = getelementptr inbounds ptr, ptr @shared, i32 %i
  ret ptr %entry
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
