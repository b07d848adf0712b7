; RUN: opt -passes=simplifycfg -S %s | FileCheck %s --check-prefixes=CHECK,DIAMOND,ARM,APART,BELOW
; RUN: opt -passes=simplifycfg -two-entry-phi-node-folding-threshold=2 -S %s | FileCheck %s --check-prefixes=CHECK,NODIAMOND,ARM
; RUN: opt -passes=simplifycfg -phi-node-folding-threshold=0 -S %s | FileCheck %s --check-prefixes=CHECK,DIAMOND,NOARM
; RUN: opt -passes=simplifycfg -bonus-inst-threshold=2 -S %s | FileCheck %s --check-prefixes=CHECK,JOINED
; A parameter wins over a flag.
; RUN: opt -passes='simplifycfg<hoist-common-insts>' -hoist-common-insts=false -S %s | FileCheck %s --check-prefixes=CHECK,ABOVE

declare void @a()
declare void @b()

; CHECK-LABEL: @three_in_the_arms(
; DIAMOND:       select i1 %c
; NODIAMOND:     br i1 %c
define i8 @three_in_the_arms(i1 %c, i8 %x) {
  br i1 %c, label %left, label %right
left:
  %l1 = add i8 %x, 1
  %l2 = mul i8 %l1, %x
  br label %join
right:
  %r = xor i8 %x, 5
  br label %join
join:
  %v = phi i8 [ %l2, %left ], [ %r, %right ]
  ret i8 %v
}

; CHECK-LABEL: @one_arm_of_three(
; ARM:           select i1 %d
; NOARM:         br i1 %d
define i8 @one_arm_of_three(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %top, label %join
top:
  call void @a()
  br i1 %d, label %arm, label %join
arm:
  %y = add i8 %x, 1
  br label %join
join:
  %v = phi i8 [ 0, %entry ], [ %x, %top ], [ %y, %arm ]
  ret i8 %v
}

; CHECK-LABEL: @two_before_the_test(
; APART:         br i1 %c
; JOINED:        br i1 %or.cond
define void @two_before_the_test(i1 %c, i8 %x) {
  br i1 %c, label %done, label %second
second:
  %y = add i8 %x, 1
  %z = mul i8 %y, %x
  %d = icmp ult i8 %z, 9
  br i1 %d, label %done, label %work
work:
  call void @a()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @common_start(
; BELOW-NEXT:    br i1 %c
; ABOVE-NEXT:    call void @a()
define void @common_start(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @a()
  ret void
right:
  call void @a()
  call void @b()
  ret void
}
