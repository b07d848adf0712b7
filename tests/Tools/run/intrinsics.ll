; Intrinsics on memory and on scalable vectors, and promises that end a run.

; RUN: lithe run --entry=pattern %s i16:0*3 | FileCheck %s --check-prefix=PATTERN
; PATTERN: 258, 258, 0
define void @pattern(ptr %p) {
  call void @llvm.experimental.memset.pattern.p0.i16.i64(ptr %p, i16 258, i64 2, i1 false)
  ret void
}

; RUN: lithe run --entry=scatter %s i8:0*4 | FileCheck %s --check-prefix=SCATTER
; SCATTER: 0, 0, 7, 0
define void @scatter(ptr align 2 %p) {
  %odd = getelementptr i8, ptr %p, <2 x i64> <i64 3, i64 1>
  %even = call <2 x ptr> @llvm.ptrmask.v2p0.v2i64(<2 x ptr> %odd, <2 x i64> splat (i64 -2))
  call void @llvm.masked.scatter.v2i8.v2p0(<2 x i8> <i8 7, i8 8>, <2 x ptr> %even, <2 x i1> <i1 true, i1 false>)
  ret void
}

; RUN: not lithe run --entry=restored %s 2>&1 | FileCheck %s --check-prefix=RESTORED
; RESTORED: access to %slot outside its lifetime
define void @restored() {
  %mark = call ptr @llvm.stacksave.p0()
  %slot = alloca i8
  call void @llvm.stackrestore.p0(ptr %mark)
  store i8 0, ptr %slot
  ret void
}

; RUN: lithe run --entry=scalable %s | FileCheck %s --check-prefix=SCALABLE
; SCALABLE: <vscale x 1 x i8> <2, 3>
define <vscale x 1 x i8> @scalable() vscale_range(2, 2) {
  %slot = alloca <vscale x 2 x i8>
  %steps = call <vscale x 2 x i8> @llvm.stepvector.nxv2i8()
  store <vscale x 2 x i8> %steps, ptr %slot
  %all = load <vscale x 2 x i8>, ptr %slot
  %r = call <vscale x 1 x i8> @llvm.vector.extract.nxv1i8.nxv2i8(<vscale x 2 x i8> %all, i64 1)
  ret <vscale x 1 x i8> %r
}

; RUN: lithe run --entry=halves %s 1,2,3,4 | FileCheck %s --check-prefix=HALVES
; HALVES: {<1, 3>, <2, 4>}
define {<2 x i8>, <2 x i8>} @halves(<4 x i8> %v) {
  %r = call {<2 x i8>, <2 x i8>} @llvm.vector.deinterleave2.v4i8(<4 x i8> %v)
  ret {<2 x i8>, <2 x i8>} %r
}

; RUN: lithe run --entry=assumed %s i8:0*4 i8:0 4
; RUN: not lithe run --entry=assumed %s i8:0*4 i8:0 5 2>&1 | FileCheck %s --check-prefix=ASSUMED
; ASSUMED: undefined behaviour: access to 5 bytes
define void @assumed(ptr %p, ptr %q, i64 %n) {
  call void @llvm.assume(i1 true) [ "noundef"(i64 %n), "separate_storage"(ptr %p, ptr %q), "dereferenceable"(ptr %p, i64 %n) ]
  ret void
}

; RUN: not lithe run --entry=comes_back %s 2>&1 | FileCheck %s --check-prefix=NORETURN
; NORETURN: undefined behaviour: a noreturn function returns
define void @comes_back() noreturn {
  ret void
}

; RUN: not lithe run --entry=writes %s i8:0 2>&1 | FileCheck %s --check-prefix=MEMORY
; MEMORY: breaks a memory attribute
define void @writes(ptr %p) memory(read) {
  store i8 0, ptr %p
  ret void
}

; RUN: not lithe run --entry=other_convention %s 2>&1 | FileCheck %s --check-prefix=CONVENTION
; CONVENTION: the calling convention is not that of @restored
define void @other_convention() {
  call fastcc void @restored()
  ret void
}
