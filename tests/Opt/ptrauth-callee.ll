; A call with a ptrauth bundle stays indirect, and keeps the bundle, whichever pass finds its callee.
; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s --check-prefix=LOADED
; RUN: opt -passes=ipsccp -verify-each -S %s | FileCheck %s --check-prefixes=LOADED,PASSED
; RUN: opt -passes=inline -verify-each -S %s | FileCheck %s --check-prefix=PASSED
; RUN: opt -O3 -verify-each -S %s | FileCheck %s --check-prefixes=LOADED,PASSED

@table = constant ptr @first

declare void @first()
declare void @second()

; LOADED: [[FIRST:%.*]] = freeze ptr @first
; LOADED-NEXT: call void [[FIRST]]() [ "ptrauth"(i32 0, i64 7) ]
define void @loaded() {
  %f = load ptr, ptr @table
  call void %f() [ "ptrauth"(i32 0, i64 7) ]
  ret void
}

; PASSED: [[SECOND:%.*]] = freeze ptr @second
; PASSED-NEXT: call void [[SECOND]]() [ "ptrauth"(i32 0, i64 8) ]
define internal void @apply(ptr %f) {
  call void %f() [ "ptrauth"(i32 0, i64 8) ]
  ret void
}

define void @passed() {
  call void @apply(ptr @second)
  ret void
}
