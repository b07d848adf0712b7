; RUN: opt -passes=early-cse -verify-each -S %s | FileCheck %s

; The store that stays does the work of both, so it must let %q escape as the second did.
; CHECK-LABEL: @captures(
; CHECK-NEXT: store ptr %q, ptr %p, align 8{{$}}
; CHECK-NEXT: ret void
define void @captures(ptr %p, ptr %q) {
  store ptr %q, ptr %p, !captures !{!"address"}
  store ptr %q, ptr %p
  ret void
}

; CHECK-LABEL: @volatile_matrix(
; CHECK-NEXT: @llvm.matrix.column.major.store
; CHECK-NEXT: @llvm.matrix.column.major.store
; CHECK-NEXT: %kept = call
; CHECK-NEXT: ret void
define void @volatile_matrix(<4 x i32> %v, ptr %p) {
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %v, ptr %p, i64 2, i1 true, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %v, ptr %p, i64 2, i1 true, i32 2, i32 2)
  %kept = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %p, i64 2, i1 true, i32 2, i32 2)
  %dead = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %p, i64 2, i1 false, i32 2, i32 2)
  ret void
}
