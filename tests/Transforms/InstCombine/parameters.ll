; RUN: opt -passes='instcombine<max-iterations=0;no-verify-fixpoint>' -S %s | FileCheck %s --check-prefix=NONE
; RUN: not opt -passes='instcombine<max-iterations=0;verify-fixpoint>' -S %s 2>&1 | FileCheck %s --check-prefix=ERROR
; RUN: opt -passes='instcombine<verify-fixpoint>' -S %s | FileCheck %s --check-prefix=ONCE
; A second run skips what is as the first left it, but not the users of a value that another pass has changed.
; RUN: opt -passes='instcombine<no-verify-fixpoint>,mem2reg,instcombine<no-verify-fixpoint>' -S %s | FileCheck %s --check-prefix=AGAIN

; ERROR: error: {{.*}}no fixpoint after 0 iterations

; NONE: mul i8 %a, 4
; ONCE: shl i8 %a, 2
define i8 @scale(i8 %a) {
  %r = mul i8 %a, 4
  ret i8 %r
}

; ONCE-LABEL: @through_memory(
; ONCE: udiv i8 %a, %d
; AGAIN-LABEL: @through_memory(
; AGAIN: lshr i8 %a, 3
define i8 @through_memory(i8 %a) {
  %slot = alloca i8
  store i8 7, ptr %slot
  br label %next
next:
  %v = load i8, ptr %slot
  %d = add i8 %v, 1
  %r = udiv i8 %a, %d
  ret i8 %r
}
