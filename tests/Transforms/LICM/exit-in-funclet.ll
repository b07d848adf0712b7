; A call without a "funclet" bundle does not sink into a funclet, even if the exit is not its first block.
; RUN: opt -S -passes='loop-mssa(licm)' -verify-each %s | FileCheck %s --check-prefix=LICM
; RUN: opt -S -passes=indvars -verify-each %s | FileCheck %s --check-prefix=INDVARS

declare i32 @__CxxFrameHandler3(...)
declare i32 @pure(i32) memory(none) nounwind willreturn
declare void @throw() noreturn
declare void @use(i32)

; LICM-LABEL: @f(
; LICM: loop:
; LICM: call i32 @pure(i32 %i)
; LICM: leave:
; INDVARS-LABEL: @f(
; INDVARS: call i32 @pure(i32 %n)
; INDVARS: loop:
define void @f(i32 %n, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  %invariant = call i32 @pure(i32 %n)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %varying = call i32 @pure(i32 %i)
  invoke void @throw() to label %latch unwind label %cleanup
cleanup:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  %done = load i1, ptr %p
  br i1 %done, label %leave, label %retry
retry:
  catchret from %pad to label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
leave:
  call void @use(i32 %invariant) [ "funclet"(token %pad) ]
  call void @use(i32 %varying) [ "funclet"(token %pad) ]
  catchret from %pad to label %exit
exit:
  ret void
}
