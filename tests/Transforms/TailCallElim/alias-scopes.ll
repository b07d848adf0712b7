; A scope without a declaration holds within one call. Here each call reads what the one before has written.
; RUN: opt -passes=tailcallelim -verify-each -S %s | FileCheck %s

; CHECK-LABEL: @undeclared(
; CHECK: tailrecurse:
; CHECK: load i32, ptr %from.tr, align 4{{$}}
; CHECK: store i32 %less, ptr %to.tr, align 4{{$}}
define void @undeclared(ptr %from, ptr %to) {
entry:
  %n = load i32, ptr %from, !alias.scope !0
  %less = sub i32 %n, 1
  store i32 %less, ptr %to, !noalias !0
  %done = icmp eq i32 %less, 0
  br i1 %done, label %exit, label %recur
recur:
  call void @undeclared(ptr %to, ptr %from)
  ret void
exit:
  ret void
}

; CHECK-LABEL: @declared(
; CHECK: tailrecurse:
; CHECK: load i32, ptr %from.tr, align 4, !alias.scope
; CHECK: store i32 %less, ptr %to.tr, align 4, !noalias
define void @declared(ptr %from, ptr %to) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %n = load i32, ptr %from, !alias.scope !0
  %less = sub i32 %n, 1
  store i32 %less, ptr %to, !noalias !0
  %done = icmp eq i32 %less, 0
  br i1 %done, label %exit, label %recur
recur:
  call void @declared(ptr %to, ptr %from)
  ret void
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
