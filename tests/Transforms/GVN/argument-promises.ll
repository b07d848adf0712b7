; RUN: opt -passes=gvn -verify-each -check-semantics=prove -S %s | FileCheck %s
; A call that stands for another computation keeps only what both promise of each operand.

; The two attributes are in one position, but are about different values.
; CHECK-LABEL: @commuted(
; CHECK-NEXT: %first = call half @llvm.maximum.f16(half %x, half %y)
; CHECK-NEXT: store
; CHECK-NEXT: ret half %first
define half @commuted(half %x, half %y, ptr %out) {
  %first = call half @llvm.maximum.f16(half nofpclass(nan) %x, half %y)
  store half %first, ptr %out
  %second = call half @llvm.maximum.f16(half nofpclass(nan) %y, half %x)
  ret half %second
}

; The plain sum is defined for any %x.
; CHECK-LABEL: @checked_then_plain(
; CHECK-NEXT: @llvm.uadd.with.overflow.i8(i8 %x, i8 %y)
; CHECK: ret i8 %checked
define i8 @checked_then_plain(i8 %x, i8 %y, ptr %out) {
  %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 range(i8 0, 9) %x, i8 %y)
  %checked = extractvalue { i8, i1 } %pair, 0
  store i8 %checked, ptr %out
  %plain = add i8 %x, %y
  ret i8 %plain
}
