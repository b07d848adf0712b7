; RUN: opt -passes=simplifycfg -verify-each -check-semantics -S %s | FileCheck %s

declare void @use(i32, i32)

; Arms merge only if all phis agree: b shares just the first value with a, and c just the second.
; CHECK-LABEL: define void @two_phis(
; CHECK: i32 1, label %a
; CHECK-NEXT: i32 2, label %b
; CHECK-NEXT: i32 3, label %c
; CHECK-NEXT: i32 4, label %b
define void @two_phis(i32 %x) {
entry:
  switch i32 %x, label %join [
    i32 1, label %a
    i32 2, label %b
    i32 3, label %c
    i32 4, label %like.b
  ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
like.b:
  br label %join
join:
  %first = phi i32 [ 0, %entry ], [ 10, %a ], [ 10, %b ], [ 11, %c ], [ 10, %like.b ]
  %second = phi i32 [ 0, %entry ], [ 20, %a ], [ 21, %b ], [ 20, %c ], [ 21, %like.b ]
  call void @use(i32 %first, i32 %second)
  ret void
}
