; Wrong rewrites of vectors and aggregates.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 4 refuted, 0 undecided

define <2 x i8> @src_poison_lane(<2 x i8> %v) {
  ret <2 x i8> %v
}
define <2 x i8> @tgt_poison_lane(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 0, i32 poison>
  ret <2 x i8> %r
}

; One lane of poison spoils the whole integer.
define <2 x i8> @src_poison_spreads(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}
define <2 x i8> @tgt_poison_spreads(<2 x i8> %v) {
  %i = bitcast <2 x i8> %v to i16
  %s = call i16 @llvm.bswap.i16(i16 %i)
  %r = bitcast i16 %s to <2 x i8>
  ret <2 x i8> %r
}

define {i8, [2 x float]} @src_members({i8, [2 x float]} %s) {
  %r = insertvalue {i8, [2 x float]} %s, float 1.0, 1, 0
  ret {i8, [2 x float]} %r
}
define {i8, [2 x float]} @tgt_members({i8, [2 x float]} %s) {
  %r = insertvalue {i8, [2 x float]} %s, float 1.0, 1, 1
  ret {i8, [2 x float]} %r
}

; The second byte need not exist.
define <2 x i8> @src_masked_load(ptr %p) {
  %r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 1 %p, <2 x i1> <i1 true, i1 false>, <2 x i8> zeroinitializer)
  ret <2 x i8> %r
}
define <2 x i8> @tgt_masked_load(ptr %p) {
  %v = load <2 x i8>, ptr %p, align 1
  %r = insertelement <2 x i8> %v, i8 0, i32 1
  ret <2 x i8> %r
}
