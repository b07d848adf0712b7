; Right rewrites of vectors and aggregates.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}9 proved, 0 refuted, 0 undecided

define <2 x i8> @src_reverse(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}
define <2 x i8> @tgt_reverse(<2 x i8> %v) {
  %r = call <2 x i8> @llvm.vector.reverse.v2i8(<2 x i8> %v)
  ret <2 x i8> %r
}

define <2 x i8> @src_poison_lane(<2 x i8> %v) {
  %r = add <2 x i8> %v, <i8 0, i8 poison>
  ret <2 x i8> %r
}
define <2 x i8> @tgt_poison_lane(<2 x i8> %v) {
  ret <2 x i8> %v
}

define i8 @src_inserted(<4 x i8> %v, i8 %x, i32 %i) {
  %w = insertelement <4 x i8> %v, i8 %x, i32 %i
  %r = extractelement <4 x i8> %w, i32 %i
  ret i8 %r
}
define i8 @tgt_inserted(<4 x i8> %v, i8 %x, i32 %i) {
  ret i8 %x
}

define i8 @src_splat(<2 x i8> %v, i1 %i) {
  %s = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> zeroinitializer
  %r = extractelement <2 x i8> %s, i1 %i
  ret i8 %r
}
define i8 @tgt_splat(<2 x i8> %v, i1 %i) {
  %r = extractelement <2 x i8> %v, i32 0
  ret i8 %r
}

define <2 x i8> @src_steps() {
  %r = call <2 x i8> @llvm.stepvector.v2i8()
  ret <2 x i8> %r
}
define <2 x i8> @tgt_steps() {
  ret <2 x i8> <i8 0, i8 1>
}

define i8 @src_members({i8, [2 x i8]} %s, i8 %x) {
  %t = insertvalue {i8, [2 x i8]} %s, i8 %x, 1, 0
  %r = extractvalue {i8, [2 x i8]} %t, 1, 1
  ret i8 %r
}
define i8 @tgt_members({i8, [2 x i8]} %s, i8 %x) {
  %r = extractvalue {i8, [2 x i8]} %s, 1, 1
  ret i8 %r
}

define <2 x i8> @src_masked_load(ptr %p) {
  %r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 1 %p, <2 x i1> <i1 true, i1 false>, <2 x i8> zeroinitializer)
  ret <2 x i8> %r
}
define <2 x i8> @tgt_masked_load(ptr %p) {
  %x = load i8, ptr %p
  %r = insertelement <2 x i8> zeroinitializer, i8 %x, i32 0
  ret <2 x i8> %r
}

define void @src_masked_store(ptr %p, <2 x i8> %v) {
  call void @llvm.masked.store.v2i8.p0(<2 x i8> %v, ptr align 1 %p, <2 x i1> splat (i1 true))
  ret void
}
define void @tgt_masked_store(ptr %p, <2 x i8> %v) {
  store <2 x i8> %v, ptr %p, align 1
  ret void
}

define i4 @src_packed_in_memory(<4 x i1> %v) {
  %slot = alloca i8
  store <4 x i1> %v, ptr %slot
  %r = load i4, ptr %slot
  ret i4 %r
}
define i4 @tgt_packed_in_memory(<4 x i1> %v) {
  %r = bitcast <4 x i1> %v to i4
  ret i4 %r
}
