; RUN: opt -passes=simplifycfg -S %s | FileCheck %s

declare void @work()
declare i32 @vote(i32) convergent speculatable nounwind willreturn memory(none)

; CHECK-LABEL: @diamond(
; CHECK: %r = select i1 %c, i8 %a, i8 %b
define i8 @diamond(i1 %c, i8 %x) {
  br i1 %c, label %left, label %right
left:
  %a = add nsw i8 %x, 1
  br label %join
right:
  %b = mul i8 %x, 3
  br label %join
join:
  %r = phi i8 [ %a, %left ], [ %b, %right ]
  ret i8 %r
}

; CHECK-LABEL: @may_trap(
; CHECK: br i1 %c
define i8 @may_trap(i1 %c, i8 %x) {
entry:
  br i1 %c, label %divide, label %join
divide:
  %a = udiv i8 100, %x
  br label %join
join:
  %r = phi i8 [ %a, %divide ], [ 0, %entry ]
  ret i8 %r
}

; CHECK-LABEL: @lanes_must_not_meet(
; CHECK: br i1 %c
define i32 @lanes_must_not_meet(i1 %c, i32 %x) convergent {
entry:
  br i1 %c, label %some, label %join
some:
  %a = call i32 @vote(i32 %x)
  br label %join
join:
  %r = phi i32 [ %a, %some ], [ 0, %entry ]
  ret i32 %r
}

; %inner is dereferenceable only where it is loaded now.
; CHECK-LABEL: @promise_of_the_arm(
; CHECK: br i1 %c
define i8 @promise_of_the_arm(i1 %c, ptr align 8 dereferenceable(8) %p) {
entry:
  br i1 %c, label %read, label %join
read:
  %inner = load ptr, ptr %p, !dereferenceable !{i64 1}
  %a = load i8, ptr %inner
  br label %join
join:
  %r = phi i8 [ %a, %read ], [ 0, %entry ]
  ret i8 %r
}

; The second test may be poison when the first fails, so they are joined by a select.
; CHECK-LABEL: @both_tests(
; CHECK: %or.cond = select i1 %a, i1 %b, i1 false
define void @both_tests(i1 %a, i8 %y) {
  br i1 %a, label %second, label %done
second:
  %b = icmp sgt i8 %y, 0
  br i1 %b, label %both, label %done
both:
  call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @store_again(
; CHECK: select i1 %c, i8 %y, i8 %x
define void @store_again(i1 %c, ptr %p, i8 %x, i8 %y) {
  store i8 %x, ptr %p
  br i1 %c, label %again, label %done
again:
  store i8 %y, ptr %p
  br label %done
done:
  ret void
}

; Writing the old value back would race with other readers.
; CHECK-LABEL: @store_after_shared_load(
; CHECK: br i1 %c
define i8 @store_after_shared_load(i1 %c, ptr %p, i8 %y) {
  %old = load i8, ptr %p
  br i1 %c, label %write, label %done
write:
  store i8 %y, ptr %p
  br label %done
done:
  ret i8 %old
}

; CHECK-LABEL: @never_taken(
; CHECK-NOT: br
; CHECK: call void @llvm.assume(i1 %c)
; CHECK-NEXT: ret void
define void @never_taken(i1 %c) {
  br i1 %c, label %done, label %never
never:
  store i8 0, ptr null
  br label %done
done:
  ret void
}

; CHECK-LABEL: @call_before_unreachable(
; CHECK: call void @work()
; CHECK-NEXT: unreachable
define void @call_before_unreachable(i1 %c) {
  br i1 %c, label %done, label %leave
leave:
  call void @work()
  unreachable
done:
  ret void
}
