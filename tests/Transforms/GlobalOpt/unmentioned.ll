; RUN: opt -passes=globalopt -S %s | FileCheck %s --implicit-check-not=@dead

$needed = comdat any
$unneeded = comdat any

; Only a dead function takes its address, so it is never written.
@limit = internal global i8 3

define internal ptr @dead_leak() {
  call void @dead_in_comdat()
  ret ptr @limit
}

define linkonce_odr void @dead_in_comdat() comdat($unneeded) {
  ret void
}

define linkonce_odr void @dead_companion() comdat($unneeded) {
  ret void
}

; CHECK: define linkonce_odr void @companion()
define linkonce_odr void @companion() comdat($needed) {
  ret void
}

; CHECK: define weak_odr i8 @needed()
; CHECK-NEXT: ret i8 3
define weak_odr i8 @needed() comdat {
  %v = load i8, ptr @limit
  ret i8 %v
}
