; RUN: opt -passes='print<scalar-evolution>' -disable-output %s 2>&1 | FileCheck %s
; RUN: opt -passes='print<scalar-evolution>' -scalar-evolution-max-iterations=4 -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=SHORT

; A product has no closed form, so the loop is run: 3, 9, 27, 81, 243.
; CHECK: Exits: 81
; CHECK: Loop %loop: backedge-taken count is i32 4
; SHORT: Loop %loop: Unpredictable backedge-taken count.
define void @powers() {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %x, 3
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}
