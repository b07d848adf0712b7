; RUN: opt -passes=loop-idiom -check-semantics -S %s | FileCheck %s

; CHECK-LABEL: @words(
; CHECK: call void @llvm.memset.p0.i64(ptr align 4 %p, i8 -1, i64 40, i1 false)
; CHECK-NOT: store
; CHECK: ret void
define void @words(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 -1, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @fields(
; CHECK: call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 80, i1 false)
; CHECK-NOT: store
; CHECK: ret void
define void @fields(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = getelementptr { i32, float }, ptr %p, i64 %i, i32 0
  %y = getelementptr { i32, float }, ptr %p, i64 %i, i32 1
  store float 0.0, ptr %y
  store i32 0, ptr %x
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @downwards(
; CHECK: %scevgep = getelementptr i8, ptr %p, i64 -9
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr align 1 %scevgep, i8 %byte, i64 10, i1 false)
define void @downwards(ptr %p, i8 %byte) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %back = sub i64 0, %i
  %to = getelementptr i8, ptr %p, i64 %back
  store i8 %byte, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @bytes_differ(
; CHECK-NOT: @llvm.memset
; CHECK: store
define void @bytes_differ(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @gaps(
; CHECK-NOT: @llvm.memset
; CHECK: store
define void @gaps(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store i16 0, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @is_volatile(
; CHECK-NOT: @llvm.memset
; CHECK: store
define void @is_volatile(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  store volatile i32 0, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @read_meanwhile(
; CHECK-NOT: @llvm.memset
; CHECK: store
define void @read_meanwhile(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  %old = load i32, ptr %q
  store i32 0, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @may_stop_early(
; CHECK-NOT: @llvm.memset
; CHECK: store
define void @may_stop_early(ptr noalias %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i64 %i
  call void @may_exit()
  store i32 0, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @may_exit() nounwind memory(inaccessiblemem: readwrite)
