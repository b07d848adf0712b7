; RUN: opt -passes='print<cycles>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines

; CHECK:      CycleInfo for function: two_entries
; CHECK-NEXT: depth=1: entries(outer) latch right left
; CHECK-NEXT: depth=2: entries(right left)
; CHECK-NEXT: depth=3: entries(left)
define void @two_entries(i2 %way, i1 %c) {
entry:
  br label %outer
outer:
  br i1 %c, label %left, label %right
left:
  switch i2 %way, label %latch [ i2 0, label %left  i2 1, label %right ]
right:
  br label %left
latch:
  br i1 %c, label %outer, label %done
done:
  ret void
}

; A cycle that cannot be reached is none, and its edges make no entry.
; CHECK-NEXT: CycleInfo for function: dead_code
; CHECK-NEXT: depth=1: entries(head) body
; CHECK-NOT:  {{.+}}
define void @dead_code(i1 %c) {
entry:
  br label %head
head:
  br label %body
body:
  br label %head
dead:
  br i1 %c, label %dead, label %body
}
