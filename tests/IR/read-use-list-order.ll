; The order of a block's uses shows in its list of predecessors.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

define void @inside(i1 %c) {
first:
  br i1 %c, label %second, label %join
second:
  br label %join
join:
  ret void
  uselistorder label %join, { 1, 0 }
}

define void @outside(i1 %c) {
first:
  br i1 %c, label %second, label %join
second:
  br label %join
join:
  ret void
}

uselistorder_bb @outside, %join, { 1, 0 }

; CHECK: define void @inside(i1 %c) {
; CHECK-NEXT: first:
; CHECK-NEXT: br i1 %c, label %second, label %join
; CHECK: second: ; preds = %first
; CHECK-NEXT: br label %join
; CHECK: join: ; preds = %first, %second
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: define void @outside(i1 %c) {
; CHECK-NEXT: first:
; CHECK-NEXT: br i1 %c, label %second, label %join
; CHECK: second: ; preds = %first
; CHECK-NEXT: br label %join
; CHECK: join: ; preds = %first, %second
; CHECK-NEXT: ret void
; CHECK-NEXT: }
