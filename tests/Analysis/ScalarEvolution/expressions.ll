; RUN: opt -passes='print<scalar-evolution>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: @straight{{$}}
; CHECK: %twice =
; CHECK-NEXT: --> (2 * %y) U: [0,-1)
; CHECK: %rest =
; CHECK-NEXT: --> (zext i3 (trunc i32 %x to i3) to i32) U: [0,8)
; CHECK: %most =
; CHECK-NEXT: --> (%x smax %y)
; CHECK: %address =
; CHECK-NEXT: --> (12 + (ptrtoint ptr %p to i64))
define void @straight(i32 %x, i32 %y, ptr %p) {
  %sum = add i32 %x, %y
  %difference = sub i32 %x, %y
  %twice = sub i32 %sum, %difference
  %rest = urem i32 %x, 8
  %above = icmp sgt i32 %x, %y
  %most = select i1 %above, i32 %x, i32 %y
  %field = getelementptr i32, ptr %p, i64 3
  %address = ptrtoint ptr %field to i64
  ret void
}

; CHECK-LABEL: @recurrences{{$}}
; CHECK: %i =
; CHECK-NEXT: --> {0,+,1}<nuw><nsw><%loop> U: [0,10) S: [0,10) Exits: 9 LoopDispositions: { %loop: Computable }
; CHECK: %sum =
; CHECK-NEXT: --> {0,+,0,+,1}<%loop> U: full-set S: full-set Exits: 36
; CHECK: %wide =
; CHECK-NEXT: --> {0,+,1}<nuw><nsw><%loop>
; CHECK: %doubled =
; CHECK-NEXT: --> (2 * %power){{.*}} Exits: 1024 LoopDispositions: { %loop: Variant }
define void @recurrences() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %power = phi i32 [ 1, %entry ], [ %doubled, %loop ]
  %sum.next = add i32 %sum, %i
  %wide = zext i32 %i to i64
  %doubled = shl i32 %power, 1
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; %promised may become poison unseen, while %i wraps and is defined.
; CHECK-LABEL: @flags_stay_with_their_value{{$}}
; CHECK: %promised =
; CHECK-NEXT: --> {%x,+,1}<nsw><%loop>
; CHECK: %i.wide =
; CHECK-NEXT: --> (sext i32 {%x,+,1}<%loop> to i64)
define void @flags_stay_with_their_value(i32 %x, ptr %p) {
entry:
  br label %loop
loop:
  %promised = phi i32 [ %x, %entry ], [ %promised.next, %loop ]
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %promised.next = add nsw i32 %promised, 1
  %i.wide = sext i32 %i to i64
  %next = add i32 %i, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %done
done:
  ret void
}
