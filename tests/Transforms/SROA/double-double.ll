; RUN: opt -passes=sroa -verify-each -check-semantics -S %s | FileCheck %s
; The larger half of a ppc_fp128 comes first in memory, so on a big-endian target a bitcast puts it in the high bits.

target datalayout = "E-n32:64"

; CHECK-LABEL: @larger_half(
; CHECK-NEXT: [[BITS:%.*]] = bitcast ppc_fp128 %x to i128
; CHECK-NEXT: lshr i128 [[BITS]], 64
define i64 @larger_half(ppc_fp128 %x) {
  %cell = alloca ppc_fp128
  store ppc_fp128 %x, ptr %cell
  %half = load i64, ptr %cell
  ret i64 %half
}
