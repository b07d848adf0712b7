; RUN: opt -passes=loop-unroll -S %s | FileCheck %s --check-prefixes=CHECK,FULL,ONCE,SETTLED
; RUN: opt -passes=loop-unroll -unroll-count=2 -S %s | FileCheck %s --check-prefixes=CHECK,HALF,TWICE
; RUN: opt -passes='loop-unroll<count=2;runtime>' -S %s | FileCheck %s --check-prefixes=CHECK,HALF,REST
; RUN: opt -passes=loop-unroll -unroll-threshold=1 -unroll-max-percent-threshold-boost=100 -S %s | FileCheck %s --check-prefixes=CHECK,KEPT,UNSETTLED
; RUN: opt -passes=loop-unroll -unroll-full-max-count=3 -S %s | FileCheck %s --check-prefixes=CHECK,KEPT,SETTLED
; RUN: opt -passes=loop-unroll -unroll-full-max-count=0 -unroll-allow-partial -unroll-max-count=2 -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,HALF,ONCE
; RUN: opt -passes=loop-unroll -unroll-runtime -unroll-partial-threshold=8 -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,FULL,REST
; RUN: opt -passes=loop-unroll -unroll-peel-max-count=0 -S %s | FileCheck %s --check-prefixes=CHECK,UNSETTLED
; RUN: opt -passes=loop-unroll -unroll-allow-peeling=false -S %s | FileCheck %s --check-prefixes=CHECK,UNSETTLED
; RUN: opt -passes=loop-unroll -unroll-force-peel-count=1 -S %s | FileCheck %s --check-prefixes=CHECK,FULL,PEELED
; RUN: opt -passes=loop-unroll -unroll-peel-count=1 -S %s | FileCheck %s --check-prefixes=CHECK,FIRST,PEELED
; RUN: opt -passes='loop-unroll<runtime>' -pass-remarks=unroll -pass-remarks-missed=unroll -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK

; REMARK:      completely unrolled loop with 4 iterations
; REMARK-NEXT: unrolled loop by a factor of 8 with run-time trip count
; REMARK-NEXT: peeled loop by 1 iterations
; REMARK-NEXT: unable to unroll loop as directed by unroll pragma

; CHECK-LABEL: @four_times(
; FULL:         store volatile i8 0
; FULL:         store volatile i8 3
; FULL-NEXT:    ret void
; HALF:         phi
; HALF-COUNT-2: store
; HALF-NOT:     store
; KEPT:         phi
; KEPT-NEXT:    store
; KEPT-NOT:     store
; FIRST:        store volatile i8 0
; FIRST:        phi
define void @four_times(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @unknown_count(
; ONCE:      store
; ONCE-NOT:  store
; TWICE:     entry:
; TWICE-NEXT: br label %loop
; TWICE:     br i1 %more, label %loop.1, label %done
; TWICE:     br i1 %more.1, label %loop, label %done
; REST:      %xtraiter = and i8 {{.*}}, 1
; PEELED:    loop.peel:
define void @unknown_count(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @settles(
; SETTLED:       loop.peel:
; UNSETTLED:     %first = phi i8 [ 1, %entry ]
define void @settles(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %first = phi i8 [ 1, %entry ], [ 0, %loop ]
  store volatile i8 %first, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; No setting copies a call that must stay one.
; CHECK-LABEL: @unique(
; CHECK:     call void @once()
; CHECK-NOT: call void
define void @unique() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @once()
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, 4
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

declare void @once() noduplicate

!0 = distinct !{!0, !{!"llvm.loop.unroll.full"}}
