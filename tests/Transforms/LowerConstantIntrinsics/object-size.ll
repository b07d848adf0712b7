; The second argument asks for a lower bound, and the third makes null unknown. Unknown is -1, or 0 for a lower bound.
; RUN: opt -passes='inferattrs,function(lower-constant-intrinsics)' -S %s | FileCheck %s

@own = global [8 x i8] zeroinitializer
@replaceable = weak global [8 x i8] zeroinitializer
@text = constant [4 x i8] c"abc\00"

; CHECK-LABEL: @allocations(
; CHECK: call void (...) @use(i64 10, i64 12, i64 -1, i64 4, i64 16, i64 -1)
define void @allocations(i64 %n) {
  %one = call ptr @malloc(i64 10)
  %many = call ptr @calloc(i64 3, i64 4)
  %overflowing = call ptr @calloc(i64 4294967296, i64 4294967296)
  %copy = call ptr @strdup(ptr @text)
  %new = call ptr @_Znwm(i64 16)
  %varying = call ptr @malloc(i64 %n)
  %a = call i64 @llvm.objectsize(ptr %one, i1 false, i1 false, i1 false)
  %b = call i64 @llvm.objectsize(ptr %many, i1 false, i1 false, i1 false)
  %c = call i64 @llvm.objectsize(ptr %overflowing, i1 false, i1 false, i1 false)
  %d = call i64 @llvm.objectsize(ptr %copy, i1 false, i1 false, i1 false)
  %e = call i64 @llvm.objectsize(ptr %new, i1 false, i1 false, i1 false)
  %f = call i64 @llvm.objectsize(ptr %varying, i1 false, i1 false, i1 false)
  call void (...) @use(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f)
  ret void
}

; CHECK-LABEL: @places(
; CHECK: call void (...) @use(i64 5, i64 0, i64 -1, i64 8, i64 4, i64 4, i64 8)
define void @places(ptr byval(i32) %copy, i1 %which) {
  %before = getelementptr i8, ptr @own, i64 -1
  %either = select i1 %which, ptr @own, ptr %copy
  %a = call i64 @llvm.objectsize(ptr getelementptr (i8, ptr @own, i64 3), i1 false, i1 false, i1 false)
  %b = call i64 @llvm.objectsize(ptr %before, i1 false, i1 false, i1 false)
  %c = call i64 @llvm.objectsize(ptr @replaceable, i1 false, i1 false, i1 false)
  %d = call i64 @llvm.objectsize(ptr @replaceable, i1 true, i1 false, i1 false)
  %e = call i64 @llvm.objectsize(ptr %copy, i1 false, i1 false, i1 false)
  %f = call i64 @llvm.objectsize(ptr %either, i1 true, i1 false, i1 false)
  %g = call i64 @llvm.objectsize(ptr %either, i1 false, i1 false, i1 false)
  call void (...) @use(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g)
  ret void
}

; CHECK-LABEL: @null(
; CHECK: ret i64 0
define i64 @null() {
  %size = call i64 @llvm.objectsize(ptr null, i1 false, i1 false, i1 false)
  ret i64 %size
}

; CHECK-LABEL: @valid_null(
; CHECK: ret i64 -1
define i64 @valid_null() null_pointer_is_valid {
  %size = call i64 @llvm.objectsize(ptr null, i1 false, i1 false, i1 false)
  ret i64 %size
}

declare void @use(...)
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @strdup(ptr)
declare ptr @_Znwm(i64)
