; RUN: opt -passes='simplifycfg<switch-range-to-icmp;switch-to-lookup>' -S %s | FileCheck %s
target datalayout = "e-n8:16:32:64"

; CHECK: @switch.table.table = private unnamed_addr constant [4 x i32] [i32 70, i32 3, i32 -1, i32 9]
declare void @work()

; CHECK-LABEL: @chain(
; CHECK-NEXT: switch i8 %x, label %done [
; CHECK-NEXT: i8 9, label %hit
; CHECK-NEXT: i8 1, label %hit
define void @chain(i8 %x) {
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
