; RUN: opt -passes=dce -S %s -o %t.ll && FileCheck %s --check-prefixes=CHECK,BE < %t.ll
; RUN: echo more >> %t.ll
; RUN: %if system-windows %{ FileCheck %s --check-prefix=WIN < %t.ll %}
; REQUIRES: builtin-opt || asserts || x86-registered-target
; RUN lines like those above are fine.
; Check: the sum must stay where it is.
; BE targets put the high byte first.
; TODO: %x = fold
; WIN-NEXT: a
; CHECK-LABEL: @first() #0
; CHECK: r{{\\d}} [[TYPE:%.*]] = type #[[ATTR:[0-9]+]] [[LOCAL:%.*]] [[$KEPT:%.*]]
; CHECK-NOT: @puts
; CHECK-LABEL: exit:
; BE: [[LOCAL]]
; CHECK-LABEL: @second(
; CHECK: [[TYPE]] #[[ATTR]] [[$KEPT]]
; NOLINT(perl-escape): it is the letter.
; CHECK: {{\w}}
define void @first() {
  ret void
}
