; RUN: opt -passes=elim-avail-extern -S %s | FileCheck %s

; CHECK: @elsewhere = external constant i8
@elsewhere = available_externally constant i8 1

; CHECK: declare void @only_for_inlining()
define available_externally void @only_for_inlining() {
  ret void
}

; CHECK: define linkonce_odr void @emitted_here()
define linkonce_odr void @emitted_here() {
  ret void
}
