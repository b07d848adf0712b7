; Offsets wrap in the width of an index, so a read far away may see a byte before it is initialized.
; RUN: opt -passes=function-attrs -verify-each -check-semantics -S %s | FileCheck %s

target datalayout = "p:16:16"

; CHECK-LABEL: define i8 @full_circle(
; CHECK-SAME: ptr captures(none) %p)
define i8 @full_circle(ptr %p) {
  %half = getelementptr i8, ptr %p, i16 -32768
  %same = getelementptr i8, ptr %half, i16 -32768
  %v = load i8, ptr %same
  store i8 0, ptr %p
  ret i8 %v
}

; The second byte of the load is the one that is stored.
; CHECK-LABEL: define i16 @across_the_seam(
; CHECK-SAME: ptr captures(none) %p)
define i16 @across_the_seam(ptr %p) {
  %highest = getelementptr i8, ptr %p, i16 32767
  %lowest = getelementptr i8, ptr %p, i16 -32768
  %v = load i16, ptr %highest, align 1
  store i8 0, ptr %lowest
  ret i16 %v
}

declare void @writes_far_away(ptr writeonly captures(none) initializes((65536, 65537)))

; CHECK-LABEL: define i8 @by_call(
; CHECK-SAME: ptr captures(none) %p)
define i8 @by_call(ptr %p) {
  %v = load i8, ptr %p
  call void @writes_far_away(ptr %p)
  ret i8 %v
}

; CHECK-LABEL: define i8 @neighbour(
; CHECK-SAME: ptr captures(none) initializes((0, 1)) %p)
define i8 @neighbour(ptr %p) {
  %next = getelementptr i8, ptr %p, i16 1
  %v = load i8, ptr %next
  store i8 0, ptr %p
  ret i8 %v
}
