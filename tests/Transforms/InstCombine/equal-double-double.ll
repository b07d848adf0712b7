; RUN: opt -passes=instcombine -verify-each -check-semantics -S %s | FileCheck %s

; A ppc_fp128 that equals 1.0 need not have the bits of the constant: its smaller half may be -0.0.

define i128 @double_double(ppc_fp128 %x) {
; CHECK-LABEL: @double_double(
; CHECK:         %bits = bitcast ppc_fp128 %x to i128
; CHECK:         select i1 %equal, i128 %bits, i128 7
  %equal = fcmp oeq ppc_fp128 %x, 0xM3FF00000000000000000000000000000
  %bits = bitcast ppc_fp128 %x to i128
  %r = select i1 %equal, i128 %bits, i128 7
  ret i128 %r
}

define i32 @single(float %x) {
; CHECK-LABEL: @single(
; CHECK:         select i1 %equal, i32 1065353216, i32 7
  %equal = fcmp oeq float %x, 1.0
  %bits = bitcast float %x to i32
  %r = select i1 %equal, i32 %bits, i32 7
  ret i32 %r
}
