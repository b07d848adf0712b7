; RUN: opt -passes=simplifycfg -S %s | FileCheck %s
; Null is dereferenceable for a callee with null_pointer_is_valid, so it may be passed there.

; CHECK-LABEL: @passes_valid_null(
; CHECK: phi ptr [ null, %side ], [ %p, %entry ]
define void @passes_valid_null(i1 %c, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work()
  br label %join
join:
  %q = phi ptr [ null, %side ], [ %p, %entry ]
  call void @reads_anywhere(ptr %q)
  ret void
}

; CHECK-LABEL: @passes_invalid_null(
; CHECK: call void @reads(ptr %p)
define void @passes_invalid_null(i1 %c, ptr %p) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work()
  br label %join
join:
  %q = phi ptr [ null, %side ], [ %p, %entry ]
  call void @reads(ptr %q)
  ret void
}

declare void @work()
declare void @reads(ptr dereferenceable(4))
declare void @reads_anywhere(ptr dereferenceable(4)) null_pointer_is_valid
