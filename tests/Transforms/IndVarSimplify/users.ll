; RUN: opt -passes=indvars -check-semantics -S %s | FileCheck %s

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @compares(
; CHECK: call void @flag(i1 true)
; CHECK-NEXT: %undecided = icmp samesign ult i32 %i, 5
define void @compares() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = icmp slt i32 %i, 10
  call void @flag(i1 %inside)
  %undecided = icmp slt i32 %i, 5
  call void @flag(i1 %undecided)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @divisions(
; CHECK: call void @see(i32 %i)
; CHECK-NEXT: udiv i32 %i, 3
; CHECK: sdiv i32 %below, 3
define void @divisions() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %rest = srem i32 %i, 10
  call void @see(i32 %rest)
  %third = sdiv i32 %i, 3
  call void @see(i32 %third)
  %below = add i32 %i, -4
  %signed = sdiv i32 %below, 3
  call void @see(i32 %signed)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @overflow_checks(
; CHECK: call void @flag(i1 false)
; CHECK-NEXT: call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %i, i32 2147483640)
define void @overflow_checks() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %safe = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %i, i32 100)
  %safe.over = extractvalue { i32, i1 } %safe, 1
  call void @flag(i1 %safe.over)
  %risky = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %i, i32 2147483640)
  %risky.over = extractvalue { i32, i1 } %risky, 1
  call void @flag(i1 %risky.over)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The variable that stays may promise only what both did.
; CHECK-LABEL: @twins(
; CHECK: phi i32
; CHECK-NOT: phi
; CHECK: add i32 {{.*}}, 1
; CHECK-NOT: add nsw
; CHECK: ret void
define void @twins(i32 %x, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %j = phi i32 [ %x, %entry ], [ %j.next, %loop ]
  %j.next = add nsw i32 %j, 1
  call void @see(i32 %i)
  store i32 %j, ptr %p
  %next = add i32 %i, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @float_counter(
; CHECK: %i.int = phi i32
; CHECK: sitofp i32 %i.int to float
define void @float_counter(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi float [ 0.0, %entry ], [ %next, %loop ]
  store volatile float %i, ptr %p
  %next = fadd float %i, 1.0
  %more = fcmp olt float %next, 100.0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; At 2^24, adding one changes nothing.
; CHECK-LABEL: @float_counter_sticks(
; CHECK: phi float
define void @float_counter_sticks(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi float [ 16777210.0, %entry ], [ %next, %loop ]
  store volatile float %i, ptr %p
  %next = fadd float %i, 1.0
  %more = fcmp olt float %next, 16777220.0
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @see(i32)
declare void @flag(i1)
