; A function that other modules can call must still be there. One that may be discarded need not.
; RUN: split-file %s %t
; RUN: not opt -refines=%t/old.ll %t/new.ll 2>&1 | FileCheck %s --implicit-check-not=@helper --implicit-check-not=@inline

; CHECK: error: @gone is missing from the result
; CHECK-NEXT: @declared is missing from the result

;--- old.ll
define i32 @gone() {
  ret i32 77
}
define i32 @declared() {
  ret i32 1
}
define internal i32 @helper() {
  ret i32 2
}
define linkonce_odr i32 @inline() {
  ret i32 3
}

;--- new.ll
declare i32 @declared()
