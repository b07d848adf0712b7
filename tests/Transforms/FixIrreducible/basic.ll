; RUN: opt -passes='fix-irreducible,print<cycles>' -S %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=CYCLES < %t
; RUN: not opt -passes=structurizecfg -S %s 2>&1 | FileCheck %s --check-prefix=TOO-EARLY

; TOO-EARLY: a cycle has several entries; run fix-irreducible first

; CHECK-LABEL: @ping_pong(
; CHECK-NEXT:  entry:
; CHECK:       br label %irr.guard
; CHECK:       irr.guard:
; CHECK:       %Guard.pong = phi i1 [ true, %ping ], [ %c.inv, %entry ]
; CYCLES:      depth=1: entries(irr.guard)
define i8 @ping_pong(i1 %c) {
entry:
  br i1 %c, label %ping, label %pong
ping:
  %a = phi i8 [ 1, %entry ], [ %b.next, %pong ]
  %a.next = add i8 %a, 3
  br label %pong
pong:
  %b = phi i8 [ 2, %entry ], [ %a.next, %ping ]
  %b.next = add i8 %b, 5
  %more = icmp ult i8 %b.next, 40
  br i1 %more, label %ping, label %done
done:
  ret i8 %b.next
}

; CHECK-LABEL: @natural(
; CHECK-NOT:   guard
define void @natural(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}
