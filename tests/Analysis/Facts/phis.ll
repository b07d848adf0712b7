; What holds of a phi holds on each edge, or by induction in each round of a loop.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; CHECK-LABEL: @counters(
; CHECK: call void (...) @use(i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 %wrapped)
define void @counters(i8 %step) {
entry:
  br label %loop
loop:
  %up = phi i8 [ 1, %entry ], [ %up.next, %loop ]
  %down = phi i8 [ -1, %entry ], [ %down.next, %loop ]
  %halved = phi i8 [ 100, %entry ], [ %halved.next, %loop ]
  %signed = phi i8 [ -100, %entry ], [ %signed.next, %loop ]
  %free = phi i8 [ 1, %entry ], [ %free.next, %loop ]
  %ahead = phi i8 [ 2, %entry ], [ %ahead.next, %loop ]
  %up.next = add nsw i8 %up, 1
  %down.next = sub nsw i8 %down, 3
  %halved.next = lshr i8 %halved, 1
  %signed.next = ashr i8 %signed, 1
  %free.next = add i8 %free, %step
  %ahead.next = add i8 %ahead, %step
  %up.zero = icmp eq i8 %up, 0
  %up.negative = icmp slt i8 %up, 0
  %down.positive = icmp sge i8 %down, 0
  %halved.negative = icmp slt i8 %halved, 0
  %signed.positive = icmp sge i8 %signed, 0
  %met = icmp eq i8 %free, %ahead
  %wrapped = icmp eq i8 %free, 0
  call void (...) @use(i1 %up.zero, i1 %up.negative, i1 %down.positive, i1 %halved.negative, i1 %signed.positive, i1 %met, i1 %wrapped)
  %again = icmp ult i8 %up, 5
  br i1 %again, label %loop, label %done
done:
  ret void
}

; A shift without a flag may lose the bit.
; CHECK-LABEL: @single_bits(
; CHECK: call void (...) @use(i8 1, i8 1, i8 1, i8 1, i8 %lossy.count)
define void @single_bits() {
entry:
  br label %loop
loop:
  %left = phi i8 [ 1, %entry ], [ %left.next, %loop ]
  %times = phi i8 [ 1, %entry ], [ %times.next, %loop ]
  %divided = phi i8 [ 64, %entry ], [ %divided.next, %loop ]
  %either = phi i8 [ 2, %entry ], [ 8, %loop ]
  %lossy = phi i8 [ 64, %entry ], [ %lossy.next, %loop ]
  %left.next = shl nuw i8 %left, 1
  %times.next = mul nuw i8 %times, 2
  %divided.next = sdiv exact i8 %divided, 2
  %lossy.next = shl i8 %lossy, 1
  %left.count = call i8 @llvm.ctpop.i8(i8 %left)
  %times.count = call i8 @llvm.ctpop.i8(i8 %times)
  %divided.count = call i8 @llvm.ctpop.i8(i8 %divided)
  %either.count = call i8 @llvm.ctpop.i8(i8 %either)
  %lossy.count = call i8 @llvm.ctpop.i8(i8 %lossy)
  call void (...) @use(i8 %left.count, i8 %times.count, i8 %divided.count, i8 %either.count, i8 %lossy.count)
  %again = icmp ult i8 %left, 8
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @edges(
; CHECK: call void (...) @use(i1 false, i1 false, i1 false, i8 %mask, i8 0, i1 false)
define void @edges(i8 %x, i8 %y, float %f) {
entry:
  %y.next = add i8 %y, 1
  %is.small = icmp ult i8 %x, 8
  br i1 %is.small, label %join, label %other
other:
  %size = call float @llvm.fabs.f32(float %f)
  %sign = ashr i8 %y, 7
  br label %join
join:
  %small = phi i8 [ %x, %entry ], [ 3, %other ]
  %first = phi i8 [ %y, %entry ], [ 1, %other ]
  %second = phi i8 [ %y.next, %entry ], [ 2, %other ]
  %number = phi float [ 1.0, %entry ], [ %size, %other ]
  %mask = phi i8 [ -1, %entry ], [ %sign, %other ]
  %nonzero = phi i8 [ 1, %entry ], [ %x, %other ]
  %is.negative = icmp slt i8 %small, 0
  %is.same = icmp eq i8 %first, %second
  %is.below = fcmp olt float %number, 0.0
  %shifted = ashr i8 %mask, 3
  %quotient = udiv i8 %small, 8
  %is.zero = icmp eq i8 %nonzero, 0
  call void (...) @use(i1 %is.negative, i1 %is.same, i1 %is.below, i8 %shifted, i8 %quotient, i1 %is.zero)
  ret void
}

; CHECK-LABEL: @pointer_moves_away(
; CHECK: ret i1 false
define i1 @pointer_moves_away(ptr %start) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i8, ptr %at, i64 1
  %char = load i8, ptr %at
  %again = icmp ne i8 %char, 0
  br i1 %again, label %loop, label %done
done:
  %is.start = icmp eq ptr %next, %start
  ret i1 %is.start
}

; %last is what %now was one round ago, so the two are not the same value.
; CHECK-LABEL: @earlier_round(
; CHECK: %same = icmp uge i8 %last, %now
; CHECK: %both = and i8 %last, %now
define void @earlier_round(i8 %x) {
entry:
  br label %loop
loop:
  %last = phi i8 [ -1, %entry ], [ %now, %loop ]
  %round = phi i8 [ 0, %entry ], [ %round.next, %loop ]
  %round.next = add i8 %round, 1
  %now = mul i8 %round.next, %x
  %same = icmp uge i8 %last, %now
  %both = and i8 %last, %now
  call void (...) @use(i1 %same, i8 %both)
  %again = icmp ult i8 %round, 3
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Undef may become %defined, but not %any, which may be poison.
; CHECK-LABEL: @undef_edges(
; CHECK: call void (...) @use(i8 %defined, i8 %any, i8 %or.undef, i8 undef)
define void @undef_edges(i1 %c, i8 noundef %defined, i8 %any) {
entry:
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %safe = phi i8 [ undef, %entry ], [ %defined, %other ]
  %or.poison = phi i8 [ poison, %entry ], [ %any, %other ]
  %or.undef = phi i8 [ undef, %entry ], [ %any, %other ]
  %neither = phi i8 [ undef, %entry ], [ poison, %other ]
  call void (...) @use(i8 %safe, i8 %or.poison, i8 %or.undef, i8 %neither)
  ret void
}

declare void @use(...)
