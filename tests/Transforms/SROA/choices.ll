; RUN: opt -passes='sroa<modify-cfg>' -S %s | FileCheck %s --check-prefixes=CHECK,MODIFY
; RUN: opt -passes='sroa<preserve-cfg>' -S %s | FileCheck %s --check-prefixes=CHECK,PRESERVE

; CHECK-LABEL: @either_local(
; CHECK-NEXT: select i1 %c, i32 %x, i32 %y
define i32 @either_local(i1 %c, i32 %x, i32 %y) {
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  %p = select i1 %c, ptr %a, ptr %b
  %r = load i32, ptr %p
  ret i32 %r
}

; %q may be invalid when it is not chosen.
; CHECK-LABEL: @local_or_unknown(
; PRESERVE: %p = select i1 %c, ptr %a, ptr %q
; PRESERVE-NEXT: load i32, ptr %p
; MODIFY: br i1 %c, label %entry.cont, label %entry.else
; MODIFY: entry.else:
; MODIFY-NEXT: load i32, ptr %q
define i32 @local_or_unknown(i1 %c, i32 %x, ptr %q) {
entry:
  %a = alloca i32
  store i32 %x, ptr %a
  %p = select i1 %c, ptr %a, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

; The store comes between the phi and the load, so the load cannot move to the edges.
; CHECK-LABEL: @written_after_phi(
; CHECK: %p = phi ptr
define i32 @written_after_phi(i1 %c) {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 2, ptr %b
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %b, %other ]
  store i32 1, ptr %a
  %r = load i32, ptr %p
  ret i32 %r
}
