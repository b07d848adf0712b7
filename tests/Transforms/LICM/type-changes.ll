; RUN: opt -passes=licm -verify-each -S %s | FileCheck %s

; A store may give memory a new type, so two stores keep their order whatever their tags say.

; The float comes last in every round. It may sink, but must not be hoisted.
; CHECK-LABEL: @written_last(
; CHECK-NOT: store float
; CHECK: store i32
; CHECK: exit:
; CHECK-NEXT: store float 1.0{{.*}}, ptr %q
define void @written_last(ptr %p, ptr %q, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr i32, ptr %p, i8 %i
  store i32 7, ptr %slot, !tbaa !0
  store float 1.0, ptr %q, !tbaa !4
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The integer may overwrite the float in the last round. The load still leaves the loop.
; CHECK-LABEL: @overwritten(
; CHECK: load float, ptr %q
; CHECK: loop:
; CHECK-NOT: load
; CHECK: store float %sum, ptr %q
; CHECK: store i32
; CHECK: exit:
; CHECK-NEXT: ret void
define void @overwritten(ptr %p, ptr %q, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %old = load float, ptr %q, !tbaa !4
  %sum = fadd float %old, 1.0
  store float %sum, ptr %q, !tbaa !4
  %slot = getelementptr i32, ptr %p, i8 %i
  store i32 7, ptr %slot, !tbaa !0
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The only way out is through the block of the float's store.
; CHECK-LABEL: @written_before_exit(
; CHECK-NOT: store float
; CHECK: exit:
; CHECK-NEXT: store float 1.0{{.*}}, ptr %q
define void @written_before_exit(ptr %p, ptr %q, i1 %c, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %write, label %latch
write:
  %slot = getelementptr i32, ptr %p, i8 %i
  store i32 7, ptr %slot, !tbaa !0
  br label %latch
latch:
  store float 1.0, ptr %q, !tbaa !4
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !2, i64 0}
