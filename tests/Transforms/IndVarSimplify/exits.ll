; RUN: opt -passes=indvars -S %s | FileCheck %s

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @closed_form(
; CHECK: br i1 false, label %loop, label %done
; CHECK: ret i32 4950
define i32 @closed_form() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %total = add i32 %sum, %i
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i32 %total
}

; CHECK-LABEL: @division_may_trap(
; CHECK: done:
; CHECK-NEXT: phi i32 [ %quotient, %loop ]
define i32 @division_may_trap(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @see(i32 %i)
  %quotient = udiv i32 %x, %y
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret i32 %quotient
}

; Nothing can see the stores once the program has trapped.
; CHECK-LABEL: @predicated(
; CHECK: [[OK:%.*]] = icmp ne i32 %length, %umin
; CHECK: loop:
; CHECK: br i1 [[OK]], label %body, label %fail
define void @predicated(ptr %p, i32 %length, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i32 %i, %length
  br i1 %inside, label %body, label %fail
body:
  %cell = getelementptr i8, ptr %p, i32 %i
  store i8 0, ptr %cell
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  ret void
}

; CHECK-LABEL: @stores_are_seen(
; CHECK: loop:
; CHECK: [[OK:%.*]] = icmp ne i32 %i, %length
; CHECK-NEXT: br i1 [[OK]], label %body, label %fail
define void @stores_are_seen(ptr %p, i32 %length, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i32 %i, %length
  br i1 %inside, label %body, label %fail
body:
  %cell = getelementptr i8, ptr %p, i32 %i
  store i8 0, ptr %cell
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
fail:
  call void @see(i32 0)
  unreachable
done:
  ret void
}

; CHECK-LABEL: @calls_are_seen(
; CHECK: loop:
; CHECK: [[OK:%.*]] = icmp ne i32 %i, %length
; CHECK-NEXT: br i1 [[OK]], label %body, label %fail
define void @calls_are_seen(ptr %p, i32 %length, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i32 %i, %length
  br i1 %inside, label %body, label %fail
body:
  call void @see(i32 %i)
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  ret void
}

; CHECK-LABEL: @never_first(
; CHECK: br i1 true, label %body, label %fail
define void @never_first(ptr %p, i32 %length, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %inside = icmp ult i32 %i, 20
  br i1 %inside, label %body, label %fail
body:
  call void @see(i32 %i)
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 10
  br i1 %more, label %loop, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  ret void
}

declare void @see(i32)
declare void @flag(i1)
