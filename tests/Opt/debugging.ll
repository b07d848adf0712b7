; RUN: opt -passes=mem2reg,dce -print-changed=diff-quiet -filter-print-funcs=busy -disable-output %s 2>&1 | FileCheck %s --check-prefix=DIFF
; DIFF: IR Dump After mem2reg on function @busy
; DIFF: - %slot = alloca i8
; DIFF: + ret i8 %x
; DIFF-NOT: IR Dump

; RUN: opt -passes=mem2reg,dce -print-before=mem2reg -print-after=dce -filter-print-funcs=busy -disable-output %s 2>&1 | FileCheck %s --check-prefix=AROUND
; AROUND: IR Dump Before mem2reg
; AROUND: alloca
; AROUND: IR Dump After dce
; AROUND-NOT: alloca

; RUN: opt -passes=dce,mem2reg -opt-bisect-limit=1 -S %s 2>%t.log | FileCheck %s --check-prefix=KEPT
; RUN: FileCheck %s --check-prefix=BISECT < %t.log
; KEPT: %slot = alloca i8
; BISECT: BISECT: running pass (1) dce on function @busy
; BISECT-NEXT: BISECT: NOT running pass (2) mem2reg on function @busy

; RUN: opt -passes=mem2reg -debug-pass-manager -time-passes -disable-output %s 2>&1 | FileCheck %s --check-prefix=TRACE
; TRACE: Running pass: mem2reg on function @busy
; TRACE-NEXT: Pass execution timing report
; TRACE: 100.0% 1 mem2reg

; RUN: opt -O3 -S %s | FileCheck %s --check-prefix=OPTNONE
; OPTNONE-LABEL: @left_alone() local_unnamed_addr
; OPTNONE-NEXT: %slot = alloca i8
; OPTNONE-NEXT: ret void

define i8 @busy(i8 %x) {
  %slot = alloca i8
  store i8 %x, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}

define void @left_alone() noinline optnone {
  %slot = alloca i8
  ret void
}
