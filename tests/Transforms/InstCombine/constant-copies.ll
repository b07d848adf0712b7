; RUN: opt -passes=instcombine -verify-each -check-semantics -S %s | FileCheck %s
; A read that comes before the copy gives undef, for which a number may stand, but not poison.

@numbers = constant [3 x i8] [i8 5, i8 6, i8 undef]
@holes = constant [3 x i8] [i8 poison, i8 6, i8 7]

declare void @read(ptr readonly captures(none))

; CHECK-LABEL: @copy_of_numbers(
; CHECK: call void @read(ptr {{.*}}@numbers)
define i8 @copy_of_numbers() {
  %local = alloca [3 x i8]
  %early = load i8, ptr %local
  call void @llvm.memcpy(ptr %local, ptr @numbers, i64 3, i1 false)
  call void @read(ptr %local)
  ret i8 %early
}

; CHECK-LABEL: @copy_of_holes(
; CHECK: call void @llvm.memcpy{{.*}} dereferenceable(3) @holes, i64 3,
; CHECK: call void @read(ptr {{.*}}%local)
define i8 @copy_of_holes() {
  %local = alloca [3 x i8]
  %early = load i8, ptr %local
  call void @llvm.memcpy(ptr %local, ptr @holes, i64 3, i1 false)
  call void @read(ptr %local)
  ret i8 %early
}
