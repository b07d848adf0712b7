; RUN: opt -passes='simplifycfg<switch-range-to-icmp;switch-to-lookup>' -S %s | FileCheck %s
target datalayout = "e-n8:16:32:64"

; CHECK: @switch.table.table = private unnamed_addr constant [4 x i32] [i32 70, i32 3, i32 -1, i32 9]
declare void @work()

; CHECK-LABEL: @chain(
; CHECK-NEXT: switch i8 %x, label %done [
; CHECK-NEXT: i8 9, label %hit
; CHECK-NEXT: i8 1, label %hit
define void @chain(i8 noundef %x) {
  %a = icmp eq i8 %x, 1
  %b = icmp eq i8 %x, 9
  %either = or i1 %a, %b
  br i1 %either, label %hit, label %done
hit:
  call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @range(
; CHECK-NEXT: %x.off = add i8 %x, -3
; CHECK-NEXT: icmp ult i8 %x.off, 3
define void @range(i8 %x) {
  switch i8 %x, label %done [ i8 3, label %hit  i8 5, label %hit  i8 4, label %hit ]
hit:
  call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @table(
; CHECK: icmp ult i8 %switch.tableidx, 4
; CHECK: getelementptr inbounds [4 x i32], ptr @switch.table.table
define i32 @table(i8 %x) {
entry:
  switch i8 %x, label %done [ i8 10, label %a  i8 11, label %b  i8 13, label %c ]
a:
  br label %done
b:
  br label %done
c:
  br label %done
done:
  %r = phi i32 [ 70, %a ], [ 3, %b ], [ 9, %c ], [ -1, %entry ]
  ret i32 %r
}

; The line passes 127, so its sum must not be nsw.
; CHECK-LABEL: @line_that_wraps(
; CHECK: %switch.offset = add i8 %x, 126
define i8 @line_that_wraps(i8 %x) {
entry:
  switch i8 %x, label %done [ i8 0, label %a  i8 1, label %b  i8 2, label %c ]
a:
  br label %done
b:
  br label %done
c:
  br label %done
done:
  %r = phi i8 [ 126, %a ], [ 127, %b ], [ -128, %c ], [ 0, %entry ]
  ret i8 %r
}

; CHECK-LABEL: @sparse(
; CHECK: switch i32 %x
define i32 @sparse(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %a  i32 100, label %b  i32 9999, label %c ]
a:
  br label %done
b:
  br label %done
c:
  br label %done
done:
  %r = phi i32 [ 70, %a ], [ 3, %b ], [ 9, %c ], [ -1, %entry ]
  ret i32 %r
}

; Each condition uses the one before it twice, so a walk that forgets where it has been takes 2^40 steps.
; CHECK-LABEL: @shared_conditions(
; CHECK: br i1 %c40
define void @shared_conditions(i8 %x) {
  %c0 = icmp ne i8 %x, 1
  %c1 = and i1 %c0, %c0
  %c2 = and i1 %c1, %c1
  %c3 = and i1 %c2, %c2
  %c4 = and i1 %c3, %c3
  %c5 = and i1 %c4, %c4
  %c6 = and i1 %c5, %c5
  %c7 = and i1 %c6, %c6
  %c8 = and i1 %c7, %c7
  %c9 = and i1 %c8, %c8
  %c10 = and i1 %c9, %c9
  %c11 = and i1 %c10, %c10
  %c12 = and i1 %c11, %c11
  %c13 = and i1 %c12, %c12
  %c14 = and i1 %c13, %c13
  %c15 = and i1 %c14, %c14
  %c16 = and i1 %c15, %c15
  %c17 = and i1 %c16, %c16
  %c18 = and i1 %c17, %c17
  %c19 = and i1 %c18, %c18
  %c20 = and i1 %c19, %c19
  %c21 = and i1 %c20, %c20
  %c22 = and i1 %c21, %c21
  %c23 = and i1 %c22, %c22
  %c24 = and i1 %c23, %c23
  %c25 = and i1 %c24, %c24
  %c26 = and i1 %c25, %c25
  %c27 = and i1 %c26, %c26
  %c28 = and i1 %c27, %c27
  %c29 = and i1 %c28, %c28
  %c30 = and i1 %c29, %c29
  %c31 = and i1 %c30, %c30
  %c32 = and i1 %c31, %c31
  %c33 = and i1 %c32, %c32
  %c34 = and i1 %c33, %c33
  %c35 = and i1 %c34, %c34
  %c36 = and i1 %c35, %c35
  %c37 = and i1 %c36, %c36
  %c38 = and i1 %c37, %c37
  %c39 = and i1 %c38, %c38
  %c40 = and i1 %c39, %c39
  br i1 %c40, label %hit, label %done
hit:
  call void @work()
  br label %done
done:
  ret void
}
