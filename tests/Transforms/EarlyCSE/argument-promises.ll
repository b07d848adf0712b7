; RUN: opt -passes=early-cse -verify-each -check-semantics=prove -S %s | FileCheck %s
; A call that takes over the work of another keeps only what both promise of each argument.

; The two ranges are in one position, but are about different values.
; CHECK-LABEL: @commuted(
; CHECK-NEXT: %first = call i8 @llvm.umax.i8(i8 %x, i8 %y)
; CHECK-NEXT: store
; CHECK-NEXT: ret i8 %first
define i8 @commuted(i8 %x, i8 %y, ptr %out) {
  %first = call i8 @llvm.umax.i8(i8 range(i8 0, 9) %x, i8 %y)
  store i8 %first, ptr %out
  %second = call i8 @llvm.umax.i8(i8 range(i8 0, 9) %y, i8 %x)
  ret i8 %second
}

; CHECK-LABEL: @same_order(
; CHECK-NEXT: %first = call i8 @llvm.umax.i8(i8 range(i8 0, 9) %x, i8 %y)
; CHECK-NEXT: store
; CHECK-NEXT: ret i8 %first
define i8 @same_order(i8 %x, i8 %y, ptr %out) {
  %first = call i8 @llvm.umax.i8(i8 range(i8 0, 9) %x, i8 %y)
  store i8 %first, ptr %out
  %second = call i8 @llvm.umax.i8(i8 range(i8 0, 9) %x, i8 %y)
  ret i8 %second
}

; The first store may write poison where the second does not.
; CHECK-LABEL: @stored_twice(
; CHECK-NEXT: call void @llvm.masked.store.v2i8.p0(<2 x i8> %v,
; CHECK-NEXT: ret void
define void @stored_twice(ptr %p, <2 x i8> %v) {
  call void @llvm.masked.store.v2i8.p0(<2 x i8> range(i8 0, 4) %v, ptr align 1 %p, <2 x i1> <i1 true, i1 false>)
  call void @llvm.masked.store.v2i8.p0(<2 x i8> %v, ptr align 1 %p, <2 x i1> <i1 true, i1 false>)
  ret void
}
