; RUN: opt -passes=jump-threading -verify-each -S %s | FileCheck %s
; A block is not copied if it holds what the verifier allows only once.

declare void @work()
declare void @fill(ptr)
declare void @may_fail(ptr swifterror)
declare void @consume(ptr preallocated(i32))

; CHECK-LABEL: @plain_slot(
; CHECK: %slot{{.*}} = phi ptr
define void @plain_slot(i1 %c, i1 %d) {
entry:
  br i1 %c, label %other, label %join
other:
  call void @work()
  br label %join
join:
  %known = phi i1 [ true, %entry ], [ %d, %other ]
  %slot = alloca ptr
  br i1 %known, label %yes, label %no
yes:
  call void @fill(ptr %slot)
  ret void
no:
  ret void
}

; CHECK-LABEL: @error_slot(
; CHECK: alloca swifterror
; CHECK-NOT: = alloca
define void @error_slot(i1 %c, i1 %d) {
entry:
  br i1 %c, label %other, label %join
other:
  call void @work()
  br label %join
join:
  %known = phi i1 [ true, %entry ], [ %d, %other ]
  %slot = alloca swifterror ptr
  br i1 %known, label %yes, label %no
yes:
  call void @may_fail(ptr swifterror %slot)
  ret void
no:
  ret void
}

; CHECK-LABEL: @preallocated_call(
; CHECK: call void @consume
; CHECK-NOT: call void @consume
define void @preallocated_call(i1 %c, i1 %d) {
entry:
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %arg = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  br i1 %c, label %other, label %join
other:
  call void @work()
  br label %join
join:
  %known = phi i1 [ true, %entry ], [ %d, %other ]
  call void @consume(ptr preallocated(i32) %arg) [ "preallocated"(token %setup) ]
  br i1 %known, label %yes, label %no
yes:
  call void @work()
  ret void
no:
  ret void
}

; CHECK-LABEL: @root_slot(
; CHECK: alloca
; CHECK-NOT: = alloca
define void @root_slot(i1 %c, i1 %d) gc "shadow-stack" {
entry:
  br i1 %c, label %other, label %join
other:
  call void @work()
  br label %join
join:
  %known = phi i1 [ true, %entry ], [ %d, %other ]
  %slot = alloca ptr
  br i1 %known, label %yes, label %no
yes:
  call void @llvm.gcroot(ptr %slot, ptr null)
  ret void
no:
  ret void
}
