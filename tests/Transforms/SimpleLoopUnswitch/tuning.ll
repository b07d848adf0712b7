; RUN: opt -passes=simple-loop-unswitch -enable-nontrivial-unswitch -S %s | FileCheck %s --check-prefix=COPIED
; RUN: opt -passes='simple-loop-unswitch<nontrivial>' -unswitch-threshold=1 -S %s | FileCheck %s --check-prefix=KEPT

; COPIED:   loop.us:
; KEPT:     br i1 %c, label %writes, label %step
define void @invariant_branch(ptr %p, i1 %c, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %step ]
  br i1 %c, label %writes, label %step
writes:
  store volatile i8 %i, ptr %p
  br label %step
step:
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
