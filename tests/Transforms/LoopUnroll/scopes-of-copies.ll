; RUN: opt -passes='function(loop(loop-unroll-full),loop(loop-unroll-full))' -verify-each -S %s | FileCheck %s

; The inner loop has a known count only in the copies of the outer one. Each copy has a scope of its own, which the
; load after the inner loop must lose when that is unrolled in turn.
; CHECK-LABEL: define void @triangle(
; CHECK-NOT: br i1
; CHECK: store volatile i32 0, ptr %p, align 4, !alias.scope
; CHECK: load volatile i32, ptr %q, align 4{{$}}
; CHECK: load volatile i32, ptr %q, align 4{{$}}
; CHECK: ret void
define void @triangle(ptr %p, ptr %q) {
entry:
  br label %outer
outer:
  %n = phi i32 [ 2, %entry ], [ %n.next, %latch ]
  br label %inner
inner:
  %i = phi i32 [ 0, %outer ], [ %i.next, %inner ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store volatile i32 %i, ptr %p, !alias.scope !0
  %i.next = add i32 %i, 1
  %again = icmp ult i32 %i.next, %n
  br i1 %again, label %inner, label %latch
latch:
  %v = load volatile i32, ptr %q, !noalias !0
  %n.next = add i32 %n, 1
  %more = icmp ult i32 %n.next, 4
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
