; RUN: opt -passes='print<domtree>,print<postdomtree>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: {{^}}DominatorTree for function: fork
; CHECK: [1] %entry
; CHECK-NEXT: [2] %left
; CHECK-NEXT: [2] %join
; CHECK-NEXT: [2] %right
; CHECK-NEXT: [3] %spin
; CHECK-NEXT: Roots: %entry
; CHECK-LABEL: PostDominatorTree for function: fork
; CHECK: [2] %join
; CHECK-NEXT: [3] %left
; CHECK: Roots: %join %spin
define void @fork(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br i1 %c, label %join, label %spin
spin:
  br label %spin
join:
  ret void
}
