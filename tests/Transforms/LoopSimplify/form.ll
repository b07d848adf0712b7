; RUN: opt -passes=loop-simplify -S < %s | FileCheck %s

; CHECK-LABEL: @all_three(
; CHECK:       loop.preheader:
; CHECK:         phi i8 [ 0, %loop.preheader ], [ %i.be, %loop.backedge ]
; CHECK:       loop.backedge:
; CHECK:       done.loopexit:
define void @all_three(i1 %run, i1 %skip) {
entry:
  br i1 %run, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ 9, %loop ], [ %next, %step ]
  br i1 %skip, label %loop, label %step
step:
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 20
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @two_tests(
; CHECK:         %or.cond = select i1 %go, i1 %fits, i1 false
define void @two_tests(ptr %p, i1 %go, i8 %limit, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %go, label %second, label %done
second:
  %fits = icmp ult i8 %i, %limit
  br i1 %fits, label %latch, label %done
latch:
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The edges of an indirectbr cannot be redirected.
; CHECK-LABEL: @computed_entry(
; CHECK-NOT:     preheader
define void @computed_entry(ptr %to, i1 %more) {
entry:
  indirectbr ptr %to, [label %loop, label %other]
loop:
  br i1 %more, label %loop, label %done
other:
  ret void
done:
  ret void
}
