; RUN: opt -passes='loop-mssa(licm)' -verify-each -S %s | FileCheck %s
; A loop that may store nothing ends by writing the first value back. One poison byte would then spoil its neighbour.

; CHECK-LABEL: @separate_bytes(
; CHECK: {{^}}write:
; CHECK-NEXT: store i16 %n, ptr %cell
; CHECK: %high = load
define i8 @separate_bytes(i1 %c, i8 %low, i16 %n) {
entry:
  %cell = alloca i16
  %second = getelementptr i8, ptr %cell, i64 1
  store i8 %low, ptr %cell
  store i8 3, ptr %second
  br label %loop
loop:
  %again = phi i1 [ true, %entry ], [ false, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i16 %n, ptr %cell
  br label %latch
latch:
  br i1 %again, label %loop, label %done
done:
  %high = load i8, ptr %second
  ret i8 %high
}

; CHECK-LABEL: @stored_whole(
; CHECK: {{^}}write:
; CHECK-NEXT: br label %latch
; CHECK: {{^}}done:
; CHECK: store i16
define i8 @stored_whole(i1 %c, i16 %first, i16 %n) {
entry:
  %cell = alloca i16
  %second = getelementptr i8, ptr %cell, i64 1
  store i16 %first, ptr %cell
  br label %loop
loop:
  %again = phi i1 [ true, %entry ], [ false, %latch ]
  br i1 %c, label %write, label %latch
write:
  store i16 %n, ptr %cell
  br label %latch
latch:
  br i1 %again, label %loop, label %done
done:
  %high = load i8, ptr %second
  ret i8 %high
}
