; RUN: opt -passes=argpromotion -verify-each -S %s | FileCheck %s
; A scope that the loop declares keeps the store apart from the load of its own round only.
; The last round may load what an earlier one has stored.

; CHECK-LABEL: define internal i32 @renewed(ptr dereferenceable(4) %p,
define internal i32 @renewed(ptr dereferenceable(4) %p, ptr %q) {
entry:
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %write ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br i1 %first, label %write, label %read
write:
  store i32 1, ptr %q, !noalias !0
  br label %loop
read:
  %v = load i32, ptr %p, align 1, !alias.scope !0
  ret i32 %v
}

; CHECK-LABEL: define internal i32 @declared_once(i32 %p.0.val,
define internal i32 @declared_once(ptr dereferenceable(4) %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 1, ptr %q, !noalias !0
  %v = load i32, ptr %p, !alias.scope !0
  ret i32 %v
}

define i32 @caller(ptr %p, ptr %q) {
  %a = call i32 @renewed(ptr %p, ptr %p)
  %b = call i32 @declared_once(ptr %p, ptr %q)
  %sum = add i32 %a, %b
  ret i32 %sum
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
