; RUN: opt -passes=simplifycfg -check-semantics=verbose -S %s 2>%t.log | FileCheck %s
; RUN: FileCheck %s --check-prefix=LOG < %t.log
; A speculatable callee has no effects, even without a memory attribute, so a call on a new path changes nothing.

; CHECK: select i1 %wanted
; LOG: 1 checked
define i8 @guarded(i1 %wanted, i8 %x) {
entry:
  br i1 %wanted, label %ask, label %done
ask:
  %answer = call i8 @harmless(i8 %x)
  br label %done
done:
  %r = phi i8 [ %answer, %ask ], [ 0, %entry ]
  ret i8 %r
}

declare i8 @harmless(i8) speculatable
