; A fixed-point product may be rounded up or down, by each call anew.
; RUN: not lithe prove -v --timeout=0 --work=200 %s | FileCheck %s
; CHECK:      @src_twice is undecided
; CHECK-NEXT: @src_twice_saturating is undecided
; CHECK-NEXT: @src_over_the_limit is undecided
; CHECK-NEXT: @src_commuted is proved
; CHECK-NEXT: @src_folded is proved
; CHECK-NEXT: @src_saturated is proved
; CHECK-NEXT: 3 proved, 0 refuted, 3 undecided

define i8 @src_twice(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @llvm.smul.fix(i8 %x, i8 %y, i32 2)
  ret i8 0
}
define i8 @tgt_twice(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @llvm.smul.fix(i8 %x, i8 %y, i32 2)
  %b = call i8 @llvm.smul.fix(i8 %x, i8 %y, i32 2)
  %r = xor i8 %a, %b
  ret i8 %r
}

define i8 @src_twice_saturating(i8 noundef %x, i8 noundef %y) {
  ret i8 0
}
define i8 @tgt_twice_saturating(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @llvm.umul.fix.sat(i8 %x, i8 %y, i32 2)
  %b = call i8 @llvm.umul.fix.sat(i8 %x, i8 %y, i32 2)
  %r = xor i8 %a, %b
  ret i8 %r
}

; 255.5 fits only if it is rounded down.
define i8 @src_over_the_limit() {
  ret i8 0
}
define i8 @tgt_over_the_limit() {
  %a = call i8 @llvm.umul.fix(i8 73, i8 7, i32 1)
  ret i8 0
}

define i32 @src_commuted(i32 noundef %x, i32 noundef %y) {
  %r = call i32 @llvm.smul.fix(i32 %x, i32 %y, i32 2)
  ret i32 %r
}
define i32 @tgt_commuted(i32 noundef %x, i32 noundef %y) {
  %r = call i32 @llvm.smul.fix(i32 %y, i32 %x, i32 2)
  ret i32 %r
}

define i8 @src_folded() {
  %r = call i8 @llvm.smul.fix(i8 -3, i8 1, i32 1)
  ret i8 %r
}
define i8 @tgt_folded() {
  ret i8 -2
}

define <2 x i8> @src_saturated() {
  %r = call <2 x i8> @llvm.smul.fix.sat(<2 x i8> <i8 -100, i8 100>, <2 x i8> splat (i8 8), i32 1)
  ret <2 x i8> %r
}
define <2 x i8> @tgt_saturated() {
  ret <2 x i8> <i8 -128, i8 127>
}
