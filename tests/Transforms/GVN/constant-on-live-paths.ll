; RUN: opt -passes='gvn<no-fixpoint>' -verify-each -check-semantics -S %s | FileCheck %s
; A load that finds one constant on all live paths is that constant in the same walk.

declare void @refill(ptr)
declare void @use(i32)

; CHECK-LABEL: @same(
; CHECK:      join:
; CHECK-NEXT:   call void @use(i32 5)
define void @same(ptr %p, i1 %c) {
  store i32 5, ptr %p
  br i1 %c, label %join, label %test
test:
  br i1 false, label %dead, label %join
dead:
  call void @refill(ptr %p)
  br label %join
join:
  %v = load i32, ptr %p
  call void @use(i32 %v)
  ret void
}

; No dead code asks for a second walk here.
; CHECK-LABEL: @beside_poison(
; CHECK:      join:
; CHECK-NEXT:   ret i32 5
define i32 @beside_poison(ptr %p, i1 %c) {
  store i32 5, ptr %p
  br i1 %c, label %join, label %other
other:
  store i32 poison, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @different(
; CHECK:      join:
; CHECK-NEXT:   %v = phi i32
; CHECK-NEXT:   %r = add i32 %v, 1
define i32 @different(ptr %p, i1 %c) {
  store i32 5, ptr %p
  br i1 %c, label %join, label %other
other:
  store i32 6, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  %r = add i32 %v, 1
  ret i32 %r
}

; The byte of a memset is not the value that is loaded.
; CHECK-LABEL: @repeated_byte(
; CHECK:        ret i16 257
define i16 @repeated_byte(ptr %p, i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  br label %join
right:
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 4, i1 false)
  br label %join
join:
  %v = load i16, ptr %p
  ret i16 %v
}
