; RUN: opt -passes=loop-rotate -S < %s | FileCheck %s
; RUN: opt -passes='loop-rotate<no-header-duplication>' -S < %s | FileCheck %s --check-prefix=NOCOPY

; CHECK-LABEL: @sum_below(
; CHECK:       entry:
; CHECK-NEXT:    [[ANY:%.*]] = icmp ult i8 0, %n
; CHECK-NEXT:    br i1 [[ANY]], label %body.lr.ph, label %done, !prof [[GUARD:![0-9]+]]
; CHECK:       body:
; CHECK:         [[MORE:%.*]] = icmp ult i8 %next, %n
; CHECK-NEXT:    br i1 [[MORE]], label %body, label %test.done_crit_edge, !prof [[LATCH:![0-9]+]], !llvm.loop
; CHECK:       done:
; CHECK-NEXT:    phi i8 [ %split, %test.done_crit_edge ], [ 0, %entry ]
; NOCOPY-LABEL: @sum_below(
; NOCOPY:       entry:
; NOCOPY-NEXT:    br label %test
; NOCOPY:         %sum.lcssa = phi i8 [ %sum, %test ]
define i8 @sum_below(i8 %n) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %sum = phi i8 [ 0, %entry ], [ %added, %body ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %done, !prof !1
body:
  %added = add i8 %sum, %i
  %next = add i8 %i, 1
  br label %test, !llvm.loop !0
done:
  ret i8 %sum
}

; A latch that only counts moves above the test, and nothing is copied.
; NOCOPY-LABEL: @counting_latch(
; NOCOPY:         %next = add i8 %i, 1
; NOCOPY-NEXT:    br i1 %more, label %test, label %done
define i8 @counting_latch(i8 %n) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %step ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %step, label %done
step:
  %next = add i8 %i, 1
  br label %test
done:
  ret i8 %i
}

; CHECK-LABEL: @convergent_header(
; CHECK:       entry:
; CHECK-NEXT:    br label %test
define void @convergent_header(ptr %p) convergent {
entry:
  br label %test
test:
  %more = call i1 @vote()
  br i1 %more, label %body, label %done
body:
  store i8 1, ptr %p
  br label %test
done:
  ret void
}

; CHECK-LABEL: @marked_alloca(
; CHECK:       entry:
; CHECK-NEXT:    br label %test
define void @marked_alloca(i1 %more) {
entry:
  br label %test
test:
  %slot = alloca i8
  br i1 %more, label %body, label %done
body:
  call void @llvm.lifetime.start.p0(ptr %slot)
  br label %test
done:
  ret void
}

declare i1 @vote() convergent

; CHECK: [[GUARD]] = !{!"branch_weights", i32 199, i32 1}
; CHECK: [[LATCH]] = !{!"branch_weights", i32 801, i32 199}
!0 = distinct !{!0}
!1 = !{!"branch_weights", i32 1000, i32 200}
