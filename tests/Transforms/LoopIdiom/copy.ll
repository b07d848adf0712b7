; RUN: opt -passes=loop-idiom -check-semantics -S %s | FileCheck %s

; CHECK-LABEL: @apart(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 %q, i64 40, i1 false)
; CHECK-NOT: store
; CHECK: ret void
define void @apart(ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  %from = getelementptr i32, ptr %q, i64 %i
  %word = load i32, ptr %from
  store i32 %word, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @shift_down(
; CHECK: call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 4 %q, i64 40, i1 false)
define void @shift_down(ptr %p) {
entry:
  %q = getelementptr i32, ptr %p, i64 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  %from = getelementptr i32, ptr %q, i64 %i
  %word = load i32, ptr %from
  store i32 %word, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Each iteration reads what the one before has written.
; CHECK-LABEL: @smear(
; CHECK-NOT: call
; CHECK: store
define void @smear(ptr %p) {
entry:
  %q = getelementptr i32, ptr %p, i64 -1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  %from = getelementptr i32, ptr %q, i64 %i
  %word = load i32, ptr %from
  store i32 %word, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @may_overlap(
; CHECK-NOT: call
; CHECK: store
define void @may_overlap(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  %from = getelementptr i32, ptr %q, i64 %i
  %word = load i32, ptr %from
  store i32 %word, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}
