; RUN: opt -passes=sroa -S %s | FileCheck %s
; A store to a part of an integer is masked into its old value. Unlike a store to memory, that would not get rid of
; poison, so what may be overwritten in parts is frozen.
target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @whole_then_halves(
; CHECK: [[FROZEN:%.*]] = freeze double %old
; CHECK: bitcast double [[FROZEN]] to i64
define double @whole_then_halves(double %old, i32 noundef %low, i32 noundef %high) {
  %a = alloca double
  %upper = getelementptr i8, ptr %a, i64 4
  store double %old, ptr %a
  store i32 %low, ptr %a
  store i32 %high, ptr %upper
  %r = load double, ptr %a
  ret double %r
}

; CHECK-LABEL: @half_twice(
; CHECK: [[FROZEN:%.*]] = freeze i32 %old
; CHECK: zext i32 [[FROZEN]] to i64
define double @half_twice(i32 %old, i32 noundef %low, i32 noundef %high) {
  %a = alloca double
  %upper = getelementptr i8, ptr %a, i64 4
  store i32 %old, ptr %a
  store i32 %low, ptr %a
  store i32 %high, ptr %upper
  %r = load double, ptr %a
  ret double %r
}

; Poison from one round must not reach the next.
; CHECK-LABEL: @halves_in_a_loop(
; CHECK: [[FROZEN:%.*]] = freeze i32 %low
; CHECK: zext i32 [[FROZEN]] to i64
define double @halves_in_a_loop(i32 noundef %high) {
entry:
  %a = alloca double
  %upper = getelementptr i8, ptr %a, i64 4
  br label %loop
loop:
  %low = call i32 @next()
  store i32 %low, ptr %a
  store i32 %high, ptr %upper
  %again = call i1 @again()
  br i1 %again, label %loop, label %done
done:
  %r = load double, ptr %a
  ret double %r
}

; Each byte is written once, so a poison half makes the load poison anyway.
; CHECK-LABEL: @halves_once(
; CHECK-NOT: {{alloca|freeze}}
; CHECK: ret double
define double @halves_once(i32 %low, i32 %high) {
  %a = alloca double
  %upper = getelementptr i8, ptr %a, i64 4
  store i32 %low, ptr %a
  store i32 %high, ptr %upper
  %r = load double, ptr %a
  ret double %r
}

; The lanes pass through one integer, in which a poison lane would spoil the other.
; CHECK-LABEL: @vector_as_integer(
; CHECK: [[FROZEN:%.*]] = freeze i32 %low
; CHECK: zext i32 [[FROZEN]] to i64
define i32 @vector_as_integer(i32 %low, i32 noundef %high, ptr %p) {
  %a = alloca <2 x i32>
  %upper = getelementptr i8, ptr %a, i64 4
  store i32 %high, ptr %upper
  store i32 %low, ptr %a
  %bits = load i64, ptr %a
  %number = load double, ptr %a
  store i64 %bits, ptr %p
  store double %number, ptr %p
  %r = load i32, ptr %upper
  ret i32 %r
}

declare i32 @next()
declare i1 @again()
