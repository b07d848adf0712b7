; The example of docs/passes-loop.md.
; RUN: opt -passes='loop(loop-idiom,loop-deletion)' -S %s | FileCheck %s

; CHECK:      call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 400, i1 false)
; CHECK-NEXT: br label %done
define void @clear(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %address
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}
