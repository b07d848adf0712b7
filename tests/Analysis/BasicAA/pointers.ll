; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

declare void @keep(ptr)

; CHECK-LABEL: Function: fields:
; CHECK-NEXT: PartialAlias (off 4): i64* %p, i32* %q
; CHECK-NEXT: NoAlias: i64* %p, i32* %r
; CHECK-NEXT: NoAlias: i32* %q, i32* %r
define void @fields(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  %r = getelementptr i32, ptr %p, i64 2
  store i64 0, ptr %p
  store i32 0, ptr %q
  store i32 0, ptr %r
  ret void
}

; CHECK-LABEL: Function: even_and_odd:
; CHECK-NEXT: NoAlias: i32* %even, i32* %odd
define void @even_and_odd(ptr %p, i64 %i, i64 %j) {
  %even = getelementptr [2 x i32], ptr %p, i64 %i, i64 0
  %odd = getelementptr [2 x i32], ptr %p, i64 %j, i64 1
  store i32 0, ptr %even
  store i32 0, ptr %odd
  ret void
}

; The word at the end of one row reaches into the next.
; CHECK-LABEL: Function: reaches_next_row:
; CHECK-NEXT: MayAlias: i32* %end, i32* %start
define void @reaches_next_row(ptr %p, i64 %i, i64 %j) {
  %start = getelementptr [8 x i8], ptr %p, i64 %i, i64 0
  %end = getelementptr [8 x i8], ptr %p, i64 %j, i64 5
  store i32 0, ptr %start
  store i32 0, ptr %end
  ret void
}

; Multiples of 3 that wrap can have any remainder.
; CHECK-LABEL: Function: stride_that_wraps:
; CHECK-NEXT: MayAlias: i8* %first, i8* %second
define void @stride_that_wraps(ptr %p, i64 %i, i64 %j) {
  %first = getelementptr [3 x i8], ptr %p, i64 %i, i64 0
  %second = getelementptr [3 x i8], ptr %p, i64 %j, i64 1
  store i8 0, ptr %first
  store i8 0, ptr %second
  ret void
}

; CHECK-LABEL: Function: loaded_before_and_after_capture:
; CHECK-DAG: NoAlias: i8* %early, i8* %local
; CHECK-DAG: MayAlias: i8* %late, i8* %local
define void @loaded_before_and_after_capture(ptr %slot) {
  %local = alloca i8
  %early = load ptr, ptr %slot
  call void @keep(ptr %local)
  %late = load ptr, ptr %slot
  store i8 0, ptr %local
  store i8 0, ptr %early
  store i8 0, ptr %late
  ret void
}

; %previous is %here of the iteration before, which is where %behind points.
; CHECK-LABEL: Function: one_iteration_apart:
; CHECK-NEXT: MayAlias: i8* %behind, i8* %previous
define void @one_iteration_apart(ptr %p, ptr noalias %other) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %previous = phi ptr [ %other, %entry ], [ %here, %loop ]
  %here = getelementptr i8, ptr %p, i64 %i
  %behind = getelementptr i8, ptr %here, i64 -1
  store i8 0, ptr %previous
  store i8 0, ptr %behind
  %next = add i64 %i, 1
  br label %loop
}

; CHECK-LABEL: Function: calls:
; CHECK: Just Mod: Ptr: i8* %to <-> call void @llvm.memcpy
; CHECK-NEXT: Just Ref: Ptr: i8* %from <-> call void @llvm.memcpy
; CHECK-NEXT: NoModRef: Ptr: i8* %beyond <-> call void @llvm.memcpy
define void @calls(ptr noalias %to, ptr noalias %from) {
  %beyond = getelementptr i8, ptr %to, i64 8
  store i8 0, ptr %to
  store i8 0, ptr %from
  store i8 0, ptr %beyond
  call void @llvm.memcpy(ptr %to, ptr %from, i64 8, i1 false)
  ret void
}
; CHECK: Alias Analysis Evaluator Report
