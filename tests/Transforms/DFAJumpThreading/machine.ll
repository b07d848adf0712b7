; RUN: opt -passes=dfa-jump-threading -S %s | FileCheck %s

declare void @log(i8)
declare void @barrier() convergent

; CHECK-LABEL: @alternate(
; CHECK-NOT: switch
; CHECK: ret i8
define i8 @alternate(i8 noundef %n) {
entry:
  br label %head
head:
  %state = phi i8 [ 0, %entry ], [ %state.next, %latch ]
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  switch i8 %state, label %done [ i8 0, label %even
                                  i8 1, label %odd ]
even:
  call void @log(i8 0)
  br label %latch
odd:
  %last = icmp uge i8 %i, %n
  %after = select i1 %last, i8 2, i8 0
  br label %latch
latch:
  %state.next = phi i8 [ 1, %even ], [ %after, %odd ]
  %next = add i8 %i, 1
  br label %head
done:
  ret i8 %i
}

; CHECK-LABEL: @lanes_must_meet(
; CHECK: switch i8 %state
; CHECK: si.unfold.true:
; CHECK: call void @barrier()
; CHECK-NOT: call void @barrier()
define i8 @lanes_must_meet(i8 noundef %n) convergent {
entry:
  br label %head
head:
  %state = phi i8 [ 0, %entry ], [ %state.next, %latch ]
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  switch i8 %state, label %done [ i8 0, label %even
                                  i8 1, label %odd ]
even:
  call void @log(i8 0)
  br label %latch
odd:
  %last = icmp uge i8 %i, %n
  %after = select i1 %last, i8 2, i8 0
  br label %latch
latch:
  %state.next = phi i8 [ 1, %even ], [ %after, %odd ]
  %next = add i8 %i, 1
  call void @barrier()
  br label %head
done:
  ret i8 %i
}
