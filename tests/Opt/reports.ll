; RUN: opt -passes=mem2reg,globaldce -stats -disable-output %s 2>&1 | FileCheck %s --check-prefix=STATS
; STATS:      Statistics Collected
; STATS-NEXT: 1 globaldce - Number of blocks removed, net
; STATS-NEXT: 1 globaldce - Number of functions removed, net
; STATS:      3 mem2reg - Number of instructions removed, net
; STATS-NEXT: 1 mem2reg - Number of runs that changed the IR

; RUN: opt -passes=mem2reg,globaldce -print-changed -disable-output %s 2>&1 | FileCheck %s --check-prefix=CHANGED
; CHANGED: IR Dump At Start
; CHANGED: alloca
; CHANGED: IR Dump After mem2reg on function @busy ***
; CHANGED: IR Dump After mem2reg on function @unused omitted because no change
; CHANGED: IR Dump After globaldce on the module ***
; CHANGED-NOT: @unused

; RUN: opt -print-passes | FileCheck %s --check-prefix=LIST
; LIST: Module passes:
; LIST: {{^}} globaldce
; LIST: CGSCC passes:
; LIST: {{^}} inline
; LIST: Function passes:
; LIST: {{^}} mem2reg
; LIST: Loop passes:
; LIST: {{^}} licm

; RUN: not opt -print-changed=loud %s 2>&1 | FileCheck %s --check-prefix=STYLE
; STYLE: --print-changed option: the styles are quiet, diff
; RUN: not opt %s %s 2>&1 | FileCheck %s --check-prefix=INPUTS
; INPUTS: error: more than one input file
; RUN: not opt -O1 -O2 %s 2>&1 | FileCheck %s --check-prefix=LEVELS
; LEVELS: error: more than one -O level
; RUN: not opt -mtriple=pdp11 -S %s 2>&1 | FileCheck %s --check-prefix=TRIPLE
; TRIPLE: error: {{.*}}pdp11
; RUN: not opt -passes='dce<fast>' -S %s 2>&1 | FileCheck %s --check-prefix=PARAMETER
; PARAMETER: error: {{.*}}unknown parameter 'fast': the pass takes none

define i8 @busy(i8 %x) {
  %slot = alloca i8
  store i8 %x, ptr %slot
  %r = load i8, ptr %slot
  ret i8 %r
}

define internal void @unused() {
  ret void
}
