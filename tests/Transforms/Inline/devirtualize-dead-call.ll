; RUN: opt -passes='cgscc(devirt<3>(function(simplifycfg,loop(loop-unroll-full),print<domtree>)))' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s

; An indirect call has gone, and there are more direct ones than before. Yet none has become direct, so once is enough.
; CHECK:     DominatorTree for function: f
; CHECK-NOT: DominatorTree for function: f
define void @f(ptr %callback) {
entry:
  br i1 false, label %dead, label %loop
dead:
  call void %callback()
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ 0, %dead ], [ %next, %loop ]
  call void @g()
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @g()
