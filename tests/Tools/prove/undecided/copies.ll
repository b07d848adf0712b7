; One approximation is equal to itself. Two may differ.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK:      @src is undecided: a second copy of arithmetic with reassoc, arcp or afn
; CHECK-NEXT: 1 proved, 0 refuted, 1 undecided

define i1 @src(half noundef %x) {
  %a = call afn half @llvm.sqrt(half %x)
  %r = fcmp one half %a, %a
  ret i1 %r
}
define i1 @tgt(half noundef %x) {
  %a = call afn half @llvm.sqrt(half %x)
  %b = call afn half @llvm.sqrt(half %x)
  %r = fcmp one half %a, %b
  ret i1 %r
}

define i1 @src_merged(half noundef %x) {
  %a = call afn half @llvm.sqrt(half %x)
  %b = call afn half @llvm.sqrt(half %x)
  %r = fcmp one half %a, %b
  ret i1 %r
}
define i1 @tgt_merged(half noundef %x) {
  %a = call afn half @llvm.sqrt(half %x)
  %r = fcmp one half %a, %a
  ret i1 %r
}
