; One broken rule of an intrinsic in each function.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare void @f()
declare i32 @personality(...)

; CHECK: error: this intrinsic needs a plain call
define void @invoked() personality ptr @personality {
  invoke void @llvm.trap() to label %a unwind label %b
a:
  ret void
b:
  landingpad i8 cleanup
  ret void
}

; CHECK: error: the result needs two bits for each lane
define void @narrow() {
  call i1 @llvm.scmp(i8 0, i8 0)
  ret void
}

; CHECK: error: the scale must be less than the width
define void @signed_scale() {
  call i8 @llvm.smul.fix(i8 0, i8 0, i32 8)
  ret void
}

; CHECK: error: the scale cannot be more than the width
define void @unsigned_scale() {
  call i8 @llvm.umul.fix(i8 0, i8 0, i32 9)
  ret void
}

; CHECK: error: the operand and the result must have the same lanes
define void @lanes() {
  call i32 @llvm.lrint(<2 x float> poison)
  ret void
}

; CHECK: error: the mask has a bit that names no class
define void @class() {
  call i1 @llvm.is.fpclass(float 0.0, i32 1024)
  ret void
}

; CHECK: error: the rounding mode must be a static one
define void @dynamic() {
  call half @llvm.fptrunc.round(float 0.0, metadata !"round.dynamic")
  ret void
}

; CHECK: error: ptrmask takes pointers and masks of their index type
define void @mask(ptr %p) {
  call ptr @llvm.ptrmask(ptr %p, i8 0)
  ret void
}

; CHECK: error: the exception behavior is not known
define void @except() {
  call i32 @llvm.experimental.constrained.fptosi(float 0.0, metadata !"never")
  ret void
}

; CHECK: error: the rounding mode is not known
define void @round() {
  call float @llvm.experimental.constrained.sqrt(float 0.0, metadata !"up", metadata !"fpexcept.strict")
  ret void
}

; CHECK: error: the predicate is not known
define void @compare() {
  call i1 @llvm.experimental.constrained.fcmp(float 0.0, float 0.0, metadata !"slt", metadata !"fpexcept.strict")
  ret void
}

; CHECK: error: fpext cannot convert double to float
define void @extend() {
  call float @llvm.experimental.constrained.fpext(double 0.0, metadata !"fpexcept.strict")
  ret void
}

; CHECK: error: the source must be aligned to the element size
define void @source(ptr %p) {
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr align 2 %p, i32 8, i32 4)
  ret void
}

; CHECK: error: the element size must be a power of two
define void @element(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 0, i32 9, i32 3)
  ret void
}

; CHECK: error: prefetch takes an access of 0 or 1
define void @prefetch(ptr %p) {
  call void @llvm.prefetch(ptr %p, i32 2, i32 0, i32 0)
  ret void
}

; CHECK: error: the slot must be an alloca
define void @protector(ptr %p) {
  call void @llvm.stackprotector(ptr %p, ptr %p)
  ret void
}

; CHECK: error: the argument must be a thread-local global
define void @tls() {
  call ptr @llvm.threadlocal.address(ptr @f)
  ret void
}

; CHECK: error: the result must be an integer as wide as a stack pointer
define void @area() {
  call i8 @llvm.get.dynamic.area.offset()
  ret void
}

; CHECK: error: the first argument needs elementtype
define void @access(ptr %p) {
  call ptr @llvm.preserve.array.access.index(ptr %p, i32 0, i32 0)
  ret void
}

; CHECK: error: the argument must be a list of one scope
define void @scopes() {
  call void @llvm.experimental.noalias.scope.decl(metadata !{})
  ret void
}

; CHECK: error: the second argument must be a function
define void @trampoline(ptr %p) {
  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p)
  ret void
}

; CHECK: error: va_start needs a variadic function
define void @start(ptr %p) {
  call void @llvm.va_start(ptr %p)
  ret void
}

; CHECK: error: a guard needs a deopt bundle
define void @guard() {
  call void (i1, ...) @llvm.experimental.guard(i1 true)
  ret void
}

; CHECK: error: deoptimize must be followed by a ret
define void @deoptimize() {
  call void (...) @llvm.experimental.deoptimize() [ "deopt"() ]
  call void @f()
  ret void
}

; CHECK: error: the argument must be a catchpad
define void @code() {
  call i32 @llvm.eh.exceptioncode(token none)
  ret void
}

; CHECK: error: this must come first in an indirect target
define void @landing() {
  call i8 @llvm.callbr.landingpad(i8 0)
  ret void
}

; CHECK: error: the last argument must be null or a constant struct
define void @coroutine(ptr %p) {
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr %p)
  ret void
}

; CHECK: error: localescape takes only static allocas
define void @escape(ptr %p) {
  call void (...) @llvm.localescape(ptr %p)
  ret void
}

; CHECK: error: the first argument must be a function that is defined here
define void @recover(ptr %p) {
  call ptr @llvm.localrecover(ptr @f, ptr %p, i32 0)
  ret void
}

; CHECK: error: the token must come from llvm.call.preallocated.setup
define void @teardown() {
  call void @llvm.call.preallocated.teardown(token none)
  ret void
}

; CHECK: error: the index is past the preallocated arguments
define void @slot() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call ptr @llvm.call.preallocated.arg(token %t, i32 1) preallocated(i8)
  ret void
}

; CHECK: error: a preallocation token goes to one call
define void @count(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 2)
  call void %p(ptr preallocated(i8) %p) [ "preallocated"(token %t) ]
  ret void
}

; CHECK: error: this reduction needs a vector of integers
define void @sum() {
  call float @llvm.vector.reduce.add(<2 x float> poison)
  ret void
}

; CHECK: error: this reduction needs a vector of floats
define void @greatest() {
  call i8 @llvm.vector.reduce.fmax(<2 x i8> poison)
  ret void
}

; CHECK: error: the result must be a vector of i1
define void @active() {
  call <2 x i8> @llvm.get.active.lane.mask(i8 0, i8 0)
  ret void
}

; CHECK: error: the vectorization factor must be positive
define void @length() {
  call i32 @llvm.experimental.get.vector.length(i8 0, i32 0, i1 false)
  ret void
}

; CHECK: error: stepvector needs integers of at least 8 bits
define void @steps() {
  call <2 x i4> @llvm.stepvector()
  ret void
}

; CHECK: error: the index must be a multiple of the subvector's length
define void @insert() {
  call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <2 x i8> poison, i64 1)
  ret void
}

; CHECK: error: the offset is past the end of the vector
define void @splice() {
  call <vscale x 2 x i8> @llvm.vector.splice.left(<vscale x 2 x i8> poison, <vscale x 2 x i8> poison, i32 2)
  ret void
}

; CHECK: error: the input's length must be a multiple
define void @partial() {
  call <2 x i8> @llvm.vector.partial.reduce.add(<2 x i8> poison, <3 x i8> poison)
  ret void
}

; CHECK: error: the predicate is not known
define void @predicated() {
  call <2 x i1> @llvm.vp.icmp(<2 x i8> poison, <2 x i8> poison, metadata !"olt", <2 x i1> poison, i32 2)
  ret void
}

; CHECK: error: zext cannot convert <2 x i16> to <2 x i8>
define void @widen() {
  call <2 x i8> @llvm.vp.zext(<2 x i16> poison, <2 x i1> poison, i32 2)
  ret void
}

; CHECK: error: the operands do not have the given dimensions
define void @product() {
  call <4 x i8> @llvm.matrix.multiply(<4 x i8> poison, <4 x i8> poison, i32 2, i32 3, i32 2)
  ret void
}

; CHECK: error: the stride cannot be less than the number of rows
define void @stride(ptr %p) {
  call void @llvm.matrix.column.major.store(<4 x i8> poison, ptr %p, i64 1, i1 false, i32 2, i32 2)
  ret void
}

; CHECK: error: the vector does not have the given dimensions
define void @transpose() {
  call <4 x i8> @llvm.matrix.transpose(<4 x i8> poison, i32 3, i32 2)
  ret void
}

; CHECK: error: a function with this calling convention cannot chain
define void @chain(ptr %p) {
  call void (ptr, i32, i8, i8, i32, ...) @llvm.amdgcn.cs.chain(ptr %p, i32 0, i8 inreg 0, i8 0, i32 0)
  ret void
}

; CHECK: error: a chain call must be followed by unreachable
define amdgpu_cs void @returns(ptr %p) {
  call void (ptr, i32, i8, i8, i32, ...) @llvm.amdgcn.cs.chain(ptr %p, i32 0, i8 inreg 0, i8 0, i32 0)
  ret void
}

; CHECK: error: the inactive value must be a parameter
define amdgpu_cs_chain void @inactive() {
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 0)
  ret void
}

; CHECK: error: the input must be an inreg parameter
define void @exec(i32 %x) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %x, i32 0)
  ret void
}

; CHECK: error: the callee must be a whole-wave function
define void @wave() {
  call i32 (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @f)
  ret void
}

; CHECK: error: only flat, global and constant memory can be prefetched
define void @shared() {
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(3) null, i32 0)
  ret void
}

; CHECK: error: the vector does not fit the matrix format
define void @packed(<4 x i32> %m) {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<4 x i32> %m, <4 x i32> %m, <4 x float> poison, i32 4, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK: error: convergence.entry must be the first convergent operation
define void @entry() {
  call token @llvm.experimental.convergence.entry()
  ret void
}

; CHECK: error: convergence.loop needs a token
define void @heart() {
  call token @llvm.experimental.convergence.loop()
  ret void
}

; CHECK: error: convergence.loop must dominate every block of its cycle
define void @late_heart(i1 %c) {
  %t = call token @llvm.experimental.convergence.anchor()
  br label %head
head:
  br label %body
body:
  call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  br i1 %c, label %head, label %exit
exit:
  ret void
}
