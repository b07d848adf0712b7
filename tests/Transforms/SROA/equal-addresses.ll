; RUN: opt -passes=sroa -S %s | FileCheck %s

; Both arms are one address, so the store is defined even if %c is undef. A branch on %c would not be.
; CHECK-LABEL: @same_place(
; CHECK-NEXT: ret i32 %x
define i32 @same_place(i1 %c, i32 %x) {
  %a = alloca [2 x i32]
  %by_bytes = getelementptr i8, ptr %a, i64 4
  %by_words = getelementptr i32, ptr %a, i64 1
  %s = select i1 %c, ptr %by_bytes, ptr %by_words
  store i32 %x, ptr %s
  %r = load i32, ptr %by_bytes
  ret i32 %r
}

; CHECK-LABEL: @two_places(
; CHECK-NEXT: br i1 %c
define i32 @two_places(i1 %c, i32 %x) {
  %a = alloca [2 x i32]
  %second = getelementptr i8, ptr %a, i64 4
  %s = select i1 %c, ptr %a, ptr %second
  store i32 %x, ptr %s
  %r = load i32, ptr %second
  ret i32 %r
}
