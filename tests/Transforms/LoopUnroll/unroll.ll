; RUN: opt -passes=loop-unroll -S < %s | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: opt -passes='loop-unroll<runtime;partial;no-peeling>' -S < %s | FileCheck %s --check-prefixes=CHECK,RUNTIME
; RUN: opt -passes='loop(loop-unroll-full)' -S < %s | FileCheck %s --check-prefix=FULL

declare void @barrier() convergent

; CHECK-LABEL: @three_times(
; CHECK:         store volatile i8 0
; CHECK-NEXT:    store volatile i8 1
; CHECK-NEXT:    store volatile i8 2
; CHECK-NEXT:    ret void
; FULL-LABEL: @three_times(
; FULL-NOT:     phi
define void @three_times(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @unknown_count(
; PLAIN:           store
; PLAIN-NOT:       store
; RUNTIME:         %xtraiter = and i8 {{.*}}, 7
; RUNTIME-COUNT-8: store
; RUNTIME-NEXT:    add
; RUNTIME:       loop.epil:
; RUNTIME:         icmp ne i8 %epil.iter.next, %xtraiter
; FULL-LABEL: @unknown_count(
; FULL:         %i.lcssa = phi i8 [ %i, %loop ]
define i8 @unknown_count(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}

; Lanes with different counts would reach the barrier in different loops.
; CHECK-LABEL: @convergent_body(
; CHECK:         call void @barrier()
; CHECK-NOT:     call void @barrier()
define void @convergent_body(ptr %p, i8 %n) convergent {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @barrier()
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @pragma_three(
; CHECK:         %xtraiter = urem i8 {{.*}}, 3
; CHECK-COUNT-3: store
; CHECK:       loop.epil:
; FULL-LABEL: @pragma_three(
; FULL-NEXT:  entry:
; FULL-NEXT:    br label %loop
define void @pragma_three(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @pragma_disable(
; CHECK:         store volatile i8 %i
; CHECK-NOT:     store
define void @pragma_disable(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret void
}

; CHECK-LABEL: @first_differs(
; PLAIN:       loop.peel:
; PLAIN:       loop:
; PLAIN:         store volatile i8 9
; RUNTIME:       %v = select i1 %first
define void @first_differs(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %first = icmp eq i8 %i, 0
  %v = select i1 %first, i8 7, i8 9
  store volatile i8 %v, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 3}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
