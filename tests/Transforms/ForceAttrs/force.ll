; RUN: opt -passes=forceattrs -S %s | FileCheck %s --check-prefix=NONE
; RUN: opt -passes=forceattrs -force-attribute=f:noinline -force-remove-attribute=cold -S %s | FileCheck %s
; RUN: opt -O2 -force-attribute=noinline -S %s | FileCheck %s --check-prefix=LEVEL
; RUN: not opt -passes=forceattrs -force-attribute=f:nonnull -S %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: not opt -passes=forceattrs -force-attribute=optnone -S %s 2>&1 | FileCheck %s --check-prefix=CONFLICT

; NONE:     define i32 @f() {
; NONE:     attributes #0 = { cold }
; CHECK:    define i32 @f() #0 {
; CHECK:    define i32 @g() {
; CHECK:    attributes #0 = { noinline }
; LEVEL:    call void @h()
; UNKNOWN:  error: forceattrs: 'nonnull' is not a function attribute without a value
; CONFLICT: the forced attributes do not go with the others
define i32 @f() {
  ret i32 1
}

define i32 @g() cold {
  call void @h()
  ret i32 2
}

define void @h() {
  call void @effect()
  ret void
}

declare void @effect()
