; RUN: opt -passes=licm -pass-remarks=licm -pass-remarks-missed=licm -disable-output %s 2>&1 | FileCheck %s
; RUN: opt -passes=licm -S %s | FileCheck %s --check-prefix=REGISTER
; RUN: opt -passes=licm -disable-licm-promotion -S %s | FileCheck %s --check-prefix=MEMORY

; CHECK:      sinking xor
; CHECK-NEXT: hoisting mul
; CHECK-NEXT: failed to move load with loop-invariant address because the loop may invalidate its value
; CHECK-NEXT: failed to hoist load with loop-invariant address because load is conditionally executed
; CHECK-NEXT: Moving accesses to memory location out of the loop
; CHECK-NOT:  remark

; REGISTER: %p.promoted = load
; MEMORY:   %old = load
define i8 @all_kinds(ptr noalias %p, ptr %q, i8 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %step ]
  %square = mul i8 %n, %n
  %old = load i8, ptr %p
  br i1 %c, label %reads, label %step
reads:
  %read = load i8, ptr %q
  br label %step
step:
  %added = phi i8 [ %read, %reads ], [ %square, %loop ]
  %new = add i8 %old, %added
  store i8 %new, ptr %p
  %last = xor i8 %i, 5
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %last
}
