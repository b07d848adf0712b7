; Expressions are folded on reading, but only as far as needs no data layout.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

@g = global [4 x i32] zeroinitializer

@sum = global i32 add (i32 40, i32 2)
@identity = global i64 sub (i64 ptrtoint (ptr @g to i64), i64 0)
@regrouped = global i64 add (i64 1, i64 add (i64 ptrtoint (ptr @g to i64), i64 2))
@swapped = global i64 add nsw (i64 1, i64 ptrtoint (ptr @g to i64))
@addresses = global <2 x i64> ptrtoint (<2 x ptr> getelementptr (i8, ptr @g, <2 x i64> <i64 0, i64 1>) to <2 x i64>)
@narrowed = global i16 trunc (i64 ptrtoint (ptr @g to i64) to i16)
@bits = global float bitcast (i32 1065353216 to float)
@start = global ptr getelementptr inbounds ([4 x i32], ptr @g, i64 0, i64 0)
@lane = global i8 extractelement (<2 x i8> <i8 5, i8 6>, i32 1)
@shuffled = global <3 x i8> shufflevector (<2 x i8> <i8 5, i8 6>, <2 x i8> zeroinitializer, <3 x i32> <i32 1, i32 poison, i32 2>)
@spread = global <2 x ptr> getelementptr ([4 x i32], ptr @g, i64 0, <2 x i64> <i64 1, i64 2>)

@kept_offset = global ptr getelementptr inbounds nuw inrange(-4, 8) ([4 x i32], ptr @g, i64 0, i64 1)
@kept_size = global i64 ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64)
@kept_round_trip = global ptr inttoptr (i64 ptrtoint (ptr @g to i64) to ptr)
@kept_null = global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
@kept_lanes = global i16 bitcast (<2 x i8> <i8 1, i8 2> to i16)

; CHECK: @g = global [4 x i32] zeroinitializer
; CHECK-NEXT: @sum = global i32 42
; CHECK-NEXT: @identity = global i64 ptrtoint (ptr @g to i64)
; CHECK-NEXT: @regrouped = global i64 add (i64 ptrtoint (ptr @g to i64), i64 3)
; CHECK-NEXT: @swapped = global i64 add (i64 ptrtoint (ptr @g to i64), i64 1)
; CHECK-NEXT: @addresses = global <2 x i64> <i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 1) to i64)>
; CHECK-NEXT: @narrowed = global i16 ptrtoint (ptr @g to i16)
; CHECK-NEXT: @bits = global float 1.000000e+00
; CHECK-NEXT: @start = global ptr @g
; CHECK-NEXT: @lane = global i8 6
; CHECK-NEXT: @shuffled = global <3 x i8> <i8 6, i8 undef, i8 0>
; CHECK-NEXT: @spread = global <2 x ptr> getelementptr ([4 x i32], ptr @g, <2 x i64> zeroinitializer, <2 x i64> <i64 1, i64 2>)
; CHECK-NEXT: @kept_offset = global ptr getelementptr inbounds nuw inrange(-4, 8) ([4 x i32], ptr @g, i64 0, i64 1)
; CHECK-NEXT: @kept_size = global i64 ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64)
; CHECK-NEXT: @kept_round_trip = global ptr inttoptr (i64 ptrtoint (ptr @g to i64) to ptr)
; CHECK-NEXT: @kept_null = global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
; CHECK-NEXT: @kept_lanes = global i16 bitcast (<2 x i8> <i8 1, i8 2> to i16)
