; RUN: opt -passes=simplifycfg -S %s | FileCheck %s
; Each of these lacks one condition of a rule.

declare void @a()

; The pointer is known to be aligned only where the second store runs.
; CHECK-LABEL: @store_promises_more_alignment(
; CHECK:         br i1 %c
define void @store_promises_more_alignment(i1 %c, ptr %p) {
  store i32 0, ptr %p, align 1
  br i1 %c, label %then, label %done
then:
  store i32 1, ptr %p, align 4
  br label %done
done:
  ret void
}

; CHECK-LABEL: @volatile_store(
; CHECK:         br i1 %c
define void @volatile_store(i1 %c, ptr %p) {
  store i32 0, ptr %p
  br i1 %c, label %then, label %done
then:
  store volatile i32 1, ptr %p
  br label %done
done:
  ret void
}

; Writing the loaded value back could put poison into memory.
; CHECK-LABEL: @load_may_give_poison(
; CHECK:         br i1 %c
define i8 @load_may_give_poison(i1 %c, i8 %x) {
  %slot = alloca i8
  store i8 %x, ptr %slot
  %old = load i8, ptr %slot, !range !{i8 0, i8 2}
  br i1 %c, label %then, label %done
then:
  store i8 1, ptr %slot
  br label %done
done:
  %r = load i8, ptr %slot
  ret i8 %r
}

; CHECK-LABEL: @second_test_may_trap(
; CHECK:         br i1 %is_zero
define void @second_test_may_trap(i8 %x) {
  %is_zero = icmp eq i8 %x, 0
  br i1 %is_zero, label %done, label %second
second:
  %quotient = udiv i8 100, %x
  %small = icmp ult i8 %quotient, 3
  br i1 %small, label %done, label %work
work:
  call void @a()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @mirrored_but_for_a_phi(
; CHECK-NEXT:    br i1 %c, label %left, label %right
; CHECK:         br i1 %d, label %x, label %common.ret
define i8 @mirrored_but_for_a_phi(i1 %c, i1 %d) {
  br i1 %c, label %left, label %right
left:
  br i1 %d, label %x, label %y
right:
  br i1 %d, label %y, label %x
x:
  %from = phi i8 [ 1, %left ], [ 2, %right ]
  call void @a()
  ret i8 %from
y:
  ret i8 0
}
