; RUN: opt -passes='print<scalar-evolution>' -disable-output -scalar-evolution-classify-expressions=0 %s 2>&1 | FileCheck %s

; CHECK-LABEL: @guarded{{$}}
; CHECK-NEXT: backedge-taken count is (-1 + %n)
; CHECK-NEXT: constant max backedge-taken count is i32 2147483646
define void @guarded(i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @unguarded{{$}}
; CHECK-NEXT: backedge-taken count is (-1 + (1 smax %n))
define void @unguarded(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; With a bound of 255 the counter steps from 255 to 2.
; CHECK-LABEL: @may_step_over{{$}}
; CHECK-NEXT: Unpredictable backedge-taken count
define void @may_step_over(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 3
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @odd_step_meets_any_bound{{$}}
; CHECK-NEXT: backedge-taken count is (-1 + (-85 * %n))
define void @odd_step_meets_any_bound(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 3
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @wraps_many_times{{$}}
; CHECK-NEXT: backedge-taken count is i8 -104
define void @wraps_many_times() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 5
  %more = icmp ne i8 %next, 253
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @wraps_into_range{{$}}
; CHECK-NEXT: backedge-taken count is i8 50
define void @wraps_into_range() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 251
  %more = icmp uge i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @never_ends{{$}}
; CHECK-NEXT: Unpredictable backedge-taken count
define void @never_ends() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, 7
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @squares{{$}}
; CHECK-NEXT: backedge-taken count is i32 13
define void @squares() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %i, %i
  %next = add i32 %i, 1
  %more = icmp slt i32 %square, 150
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @simulated{{$}}
; CHECK-NEXT: backedge-taken count is i32 6
define void @simulated() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %i, 3
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @shifted_out{{$}}
; CHECK-NEXT: Unpredictable backedge-taken count
; CHECK-NEXT: constant max backedge-taken count is i32 32
define void @shifted_out(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = lshr i32 %i, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; %m may be poison if %n is zero.
; CHECK-LABEL: @either_bound{{$}}
; CHECK-NEXT: backedge-taken count is (%n umin_seq %m)
define void @either_bound(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %first = icmp ult i32 %i, %n
  %second = icmp ult i32 %i, %m
  %next = add i32 %i, 1
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @multiple{{$}}
; CHECK: Trip multiple is 4
define void @multiple(i32 %n) {
entry:
  %low = and i32 %n, 3
  %even = icmp eq i32 %low, 0
  br i1 %even, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @two_exits{{$}}
; CHECK-NEXT: <multiple exits> backedge-taken count is (9 umin %n)
; CHECK-NEXT: exit count for loop: i32 9
; CHECK-NEXT: exit count for latch: %n
define void @two_exits(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %i, label %latch [ i32 9, label %done ]
latch:
  %next = add i32 %i, 1
  %more = icmp ne i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
