; RUN: opt -passes='loop-unroll-full<O3>' -S %s | FileCheck %s

declare void @work(i1)
declare i32 @personality()

; CHECK-LABEL: @peels_an_ordinary_invoke(
; CHECK-COUNT-2: invoke void @work(
define void @peels_an_ordinary_invoke() personality ptr @personality {
entry:
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %next ]
  invoke void @work(i1 %first) to label %next unwind label %caught
next:
  br label %loop
caught:
  %pad = landingpad token cleanup
  ret void
}

; A relocation finds its statepoint through the pad, so a second invoke cannot share that.
; CHECK-LABEL: @keeps_one_statepoint(
; CHECK: invoke token
; CHECK-NOT: invoke token
define ptr addrspace(1) @keeps_one_statepoint(ptr addrspace(1) %object) gc "statepoint-example" personality ptr @personality {
entry:
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %next ]
  %point = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i1)) @work, i32 1, i32 0, i1 %first, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object) ]
      to label %next unwind label %caught
next:
  br label %loop
caught:
  %pad = landingpad token cleanup
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 0, i32 0)
  ret ptr addrspace(1) %moved
}
