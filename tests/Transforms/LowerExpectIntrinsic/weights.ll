; RUN: opt -passes=lower-expect -S < %s | FileCheck %s
; The expected value chooses the heavy edge.

; CHECK-LABEL: define i8 @branch(i64 %a)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %set = icmp ne i64 %a, 0
; CHECK-NEXT:    br i1 %set, label %rare, label %common, !prof !0
; CHECK-EMPTY:
; CHECK-NEXT:    rare:
; CHECK-NEXT:    ret i8 1
; CHECK-EMPTY:
; CHECK-NEXT:    common:
; CHECK-NEXT:    ret i8 0
define i8 @branch(i64 %a) {
entry:
  %e = call i64 @llvm.expect.i64(i64 %a, i64 0)
  %set = icmp ne i64 %e, 0
  br i1 %set, label %rare, label %common
rare:
  ret i8 1
common:
  ret i8 0
}

; CHECK-LABEL: define i8 @cases(i32 %a)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    switch i32 %a, label %other [
; CHECK-NEXT:    i32 1, label %other
; CHECK-NEXT:    i32 2, label %two
; CHECK-NEXT:    ], !prof !1
; CHECK-EMPTY:
; CHECK-NEXT:    two:
; CHECK-NEXT:    ret i8 2
; CHECK-EMPTY:
; CHECK-NEXT:    other:
; CHECK-NEXT:    ret i8 0
define i8 @cases(i32 %a) {
entry:
  %e = call i32 @llvm.expect.with.probability.i32(i32 %a, i32 2, double 0.75)
  switch i32 %e, label %other [ i32 1, label %other
    i32 2, label %two ]
two:
  ret i8 2
other:
  ret i8 0
}

; CHECK-LABEL: define i8 @ordering_gets_no_weights(i64 %a)
; CHECK-NEXT:    %big = icmp sgt i64 %a, 5
; CHECK-NEXT:    %r = select i1 %big, i8 1, i8 2
; CHECK-NEXT:    ret i8 %r
define i8 @ordering_gets_no_weights(i64 %a) {
  %e = call i64 @llvm.expect.i64(i64 %a, i64 0)
  %big = icmp sgt i64 %e, 5
  %r = select i1 %big, i8 1, i8 2
  ret i8 %r
}

; CHECK: !0 = !{!"branch_weights", !"expected", i32 1, i32 2000}
; CHECK: !1 = !{!"branch_weights", !"expected", i32 268435457, i32 268435457, i32 1610612736}
