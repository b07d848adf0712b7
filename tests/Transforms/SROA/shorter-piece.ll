; RUN: opt -passes=sroa -S %s | FileCheck %s
; The move stays whole, in a piece of eight bytes. Its source still has seven bytes behind it, but its target not 16.

; CHECK: alloca i64
; CHECK: call void @llvm.memmove.p0.p0.i64(ptr align 8 %{{[^,]*}}, ptr align 1 dereferenceable(7) %
define i8 @overlapping() {
  %a = alloca [16 x i8]
  %high = getelementptr i8, ptr %a, i64 8
  %second = getelementptr i8, ptr %a, i64 1
  store i64 1, ptr %high
  store i64 0, ptr %a
  store volatile i8 2, ptr %second
  call void @llvm.memmove.p0.p0.i64(ptr dereferenceable(16) %a, ptr dereferenceable(7) %second, i64 7, i1 false)
  %r = load i8, ptr %a
  ret i8 %r
}
