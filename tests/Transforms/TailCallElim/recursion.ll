; RUN: opt -passes=tailcallelim -S %s | FileCheck %s

declare void @keep(ptr)
declare void @log(i8)

; The products are formed in another order, so nsw no longer holds.
; CHECK-LABEL: @factorial(
; CHECK: %accumulator.tr = phi i8 [ 1, %entry ], [ %product, %recur ]
; CHECK-NOT: call
; CHECK: %product = mul i8 %n.tr, %accumulator.tr
define i8 @factorial(i8 %n) {
entry:
  %last = icmp ult i8 %n, 2
  br i1 %last, label %done, label %recur
recur:
  %less = sub i8 %n, 1
  %rest = call i8 @factorial(i8 %less)
  %product = mul nsw i8 %n, %rest
  ret i8 %product
done:
  ret i8 1
}

; The outermost call fixes the result.
; CHECK-LABEL: @first_result(
; CHECK-NOT: call i8
; CHECK: select i1 %ret.known.tr, i8 %ret.tr, i8 %n.tr
define i8 @first_result(i8 %n) {
entry:
  call void @log(i8 %n)
  %last = icmp ult i8 %n, 2
  br i1 %last, label %done, label %recur
recur:
  %half = lshr i8 %n, 1
  %ignored = call i8 @first_result(i8 %half)
  ret i8 %n
done:
  ret i8 0
}

; CHECK-LABEL: @alternating(
; CHECK: tail call i8 @alternating
define i8 @alternating(i8 %n) {
entry:
  %last = icmp eq i8 %n, 0
  br i1 %last, label %done, label %recur
recur:
  %half = lshr i8 %n, 1
  %rest = call i8 @alternating(i8 %half)
  %difference = sub i8 %n, %rest
  ret i8 %difference
done:
  ret i8 0
}

; CHECK-LABEL: @reads_what_the_call_wrote(
; CHECK: tail call void @reads_what_the_call_wrote
define void @reads_what_the_call_wrote(ptr %p, i8 %n) {
entry:
  store i8 %n, ptr %p
  %last = icmp eq i8 %n, 0
  br i1 %last, label %done, label %recur
recur:
  %half = lshr i8 %n, 1
  call void @reads_what_the_call_wrote(ptr %p, i8 %half)
  %v = load i8, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: @escaping_slot(
; CHECK: tail call void @log(i8 1)
; CHECK-NEXT: {{^}}  call void @keep(
; CHECK-NEXT: {{^}}  call void @log(i8 2)
define void @escaping_slot() {
  %slot = alloca i8
  call void @log(i8 1)
  call void @keep(ptr %slot)
  call void @log(i8 2)
  ret void
}
