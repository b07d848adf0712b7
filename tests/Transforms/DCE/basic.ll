; RUN: opt -passes=dce -S %s | FileCheck %s

declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @may_hang(i32) nounwind memory(none)

; CHECK-LABEL: @chain(
; CHECK-NEXT: ret void
define void @chain(i32 %x, ptr %p) {
  %a = load i32, ptr %p
  %b = udiv i32 %a, %x
  %c = call i32 @pure(i32 %b)
  ret void
}

; CHECK-LABEL: @effects(
; CHECK-NEXT: load volatile
; CHECK-NEXT: load atomic
; CHECK-NEXT: call i32 @may_hang
define void @effects(ptr %p) {
  %a = load volatile i32, ptr %p
  %b = load atomic i32, ptr %p acquire, align 4
  %c = call i32 @may_hang(i32 0)
  ret void
}
