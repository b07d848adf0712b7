; RUN: opt -passes='loop(loop-idiom)' -S %s | FileCheck %s
; The loop reads its characters at any address. wcslen needs them aligned, and glibc's miscounts otherwise.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @packed(
; CHECK-NOT: @wcslen
define i64 @packed(ptr %packed) {
start:
  br label %scan
scan:
  %n = phi i64 [ 0, %start ], [ %n.up, %scan ]
  %at = getelementptr inbounds i32, ptr %packed, i64 %n
  %unit = load i32, ptr %at, align 1
  %n.up = add i64 %n, 1
  %more = icmp ne i32 %unit, 0
  br i1 %more, label %scan, label %end
end:
  %count = phi i64 [ %n, %scan ]
  ret i64 %count
}

; CHECK-LABEL: @aligned(
; CHECK: call i64 @wcslen(
define i64 @aligned(ptr %text) {
start:
  br label %scan
scan:
  %n = phi i64 [ 0, %start ], [ %n.up, %scan ]
  %at = getelementptr inbounds i32, ptr %text, i64 %n
  %unit = load i32, ptr %at, align 4
  %n.up = add i64 %n, 1
  %more = icmp ne i32 %unit, 0
  br i1 %more, label %scan, label %end
end:
  %count = phi i64 [ %n, %scan ]
  ret i64 %count
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 4}
