; RUN: opt -passes='inline,function(gvn)' -verify-each -S %s | FileCheck %s
; A scope with no declaration holds for one call. Inlined into a loop, it must not hold from one round to the next.

define internal i32 @step(i1 %writes, ptr %p, ptr %q) {
  br i1 %writes, label %write, label %read
write:
  store i32 1, ptr %q, !noalias !0
  ret i32 0
read:
  %v = load i32, ptr %p, !alias.scope !0
  ret i32 %v
}

; The first round stores 1, and the second reads it, if %p and %q are equal.
; CHECK-LABEL: @rounds(
; CHECK: {{^}}loop:
; CHECK: call void @llvm.experimental.noalias.scope.decl(metadata [[SCOPE:![0-9]+]])
; CHECK: load i32, ptr %p, {{.*}}!alias.scope [[SCOPE]]
define i32 @rounds(ptr %p, ptr %q) {
entry:
  store i32 7, ptr %p
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %v = call i32 @step(i1 %first, ptr %p, ptr %q)
  br i1 %first, label %loop, label %done
done:
  ret i32 %v
}

define internal i32 @both(ptr %p, ptr %q) {
  store i32 7, ptr %p, !alias.scope !0
  store i32 1, ptr %q, !noalias !0
  %v = load i32, ptr %p, !alias.scope !0
  ret i32 %v
}

; CHECK-LABEL: @one_call(
; CHECK: ret i32 7
define i32 @one_call(ptr %p, ptr %q) {
  %v = call i32 @both(ptr %p, ptr %q)
  ret i32 %v
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
