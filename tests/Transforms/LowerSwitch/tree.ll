; RUN: opt -passes=lower-switch -S %s | FileCheck %s

; CHECK-LABEL: @clusters(
; CHECK-NOT: switch
; CHECK: icmp slt i8 %x, 9
; CHECK: icmp eq i8 %x, 9
; CHECK: %x.off = add i8 %x, -3
; CHECK-NEXT: icmp ule i8 %x.off, 2
define i8 @clusters(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 4, label %low
                              i8 9, label %high
                              i8 3, label %low
                              i8 5, label %low ]
low:
  %v = phi i8 [ 1, %entry ], [ 1, %entry ], [ 1, %entry ]
  br label %join
high:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ %v, %low ], [ 2, %high ]
  ret i8 %r
}

; With no default to reach, the commonest target needs no test.
; CHECK-LABEL: @complete(
; CHECK: icmp eq i8 %x, 4
; CHECK-NEXT: br i1 %SwitchLeaf, label %rare, label %common
; CHECK-NOT: unreachable
define i8 @complete(i8 %x) {
entry:
  switch i8 %x, label %never [ i8 1, label %common
                               i8 4, label %rare
                               i8 7, label %common ]
common:
  ret i8 1
rare:
  ret i8 2
never:
  unreachable
}
