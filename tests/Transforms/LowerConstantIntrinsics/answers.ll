; RUN: opt -passes=lower-constant-intrinsics -S < %s | FileCheck %s
; What is not known by now gets the answer for unknown.

; CHECK-LABEL: define i8 @not_constant(i8 %a)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    br label %no
; CHECK-EMPTY:
; CHECK-NEXT:    no:
; CHECK-NEXT:    ret i8 0
define i8 @not_constant(i8 %a) {
entry:
  %known = call i1 @llvm.is.constant.i8(i8 %a)
  br i1 %known, label %yes, label %no
yes:
  ret i8 1
no:
  ret i8 0
}

; CHECK-LABEL: define i64 @larger_of_two(i1 %c)
; CHECK-NEXT:    %small = alloca [4 x i8], align 1
; CHECK-NEXT:    %large = alloca [16 x i8], align 1
; CHECK-NEXT:    %inside = getelementptr i8, ptr %large, i64 6
; CHECK-NEXT:    %p = select i1 %c, ptr %small, ptr %inside
; CHECK-NEXT:    ret i64 10
define i64 @larger_of_two(i1 %c) {
  %small = alloca [4 x i8]
  %large = alloca [16 x i8]
  %inside = getelementptr i8, ptr %large, i64 6
  %p = select i1 %c, ptr %small, ptr %inside
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 false, i1 false)
  ret i64 %r
}

; CHECK-LABEL: define i64 @unknown_object(ptr %p)
; CHECK-NEXT:    ret i64 -1
define i64 @unknown_object(ptr %p) {
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 false, i1 false)
  ret i64 %r
}
