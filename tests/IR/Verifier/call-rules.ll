; One broken rule of calls and bundles in each function.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare void @f()
declare void @takes_inalloca(ptr inalloca(i8))
declare void @takes_error(ptr swifterror)
declare void @takes_preallocated(ptr preallocated(i8))
declare void @variadic(...)

; CHECK: error: a call can be speculatable only if its callee is
define void @speculated() {
  call void @f() speculatable
  ret void
}

; CHECK: error: an inalloca argument must come from an inalloca alloca
define void @plain_slot() {
  %a = alloca i8
  call void @takes_inalloca(ptr inalloca(i8) %a)
  ret void
}

; CHECK: error: a swifterror argument must be a swifterror alloca
define void @error(ptr %p) {
  call void @takes_error(ptr swifterror %p)
  ret void
}

; CHECK: error: a preallocated argument needs either
define void @unbundled(ptr %p) {
  call void @takes_preallocated(ptr preallocated(i8) %p)
  ret void
}

; CHECK: error: inalloca must be on the last argument
define void @early(ptr %p) {
  call void (...) @variadic(ptr inalloca(i8) %p, i8 0)
  ret void
}

; CHECK: error: an indirect call cannot return this type
define void @indirect(ptr %p) {
  %t = call token %p()
  ret void
}

; CHECK: error: the argument of an indirect constraint must be a pointer
define void @asm_memory() {
  call void asm "", "*m"(i8 0)
  ret void
}

; CHECK: error: only callbr can have label constraints
define void @asm_label() {
  call void asm "", "!i"()
  ret void
}

; CHECK: error: callbr needs one label constraint for each
define void @asm_goto() {
  callbr void asm "", "!i"() to label %b []
b:
  ret void
}

; CHECK: error: a musttail call must match its caller in result
define void @convention() {
  musttail call fastcc void @f()
  ret void
}

; CHECK: error: a musttail call must match its caller in the attributes
define void @registers(ptr inreg %p) {
  musttail call void %p(ptr %p)
  ret void
}

; CHECK: error: a musttail call with the convention tailcc excludes inreg
define tailcc void @tail(ptr %p) {
  musttail call tailcc void %p(i8 inreg 0)
  ret void
}

; CHECK: error: a funclet bundle must hold one catchpad
define void @funclet() {
  call void @f() [ "funclet"(i8 0) ]
  ret void
}

; CHECK: error: a cfguardtarget bundle must hold one value
define void @guard() {
  call void @f() [ "cfguardtarget"() ]
  ret void
}

; CHECK: error: a ptrauth bundle must hold an i32 constant
define void @key(ptr %p) {
  call void %p() [ "ptrauth"(i64 0, i64 0) ]
  ret void
}

; CHECK: error: a direct call cannot have a ptrauth bundle
define void @signed() {
  call void @f() [ "ptrauth"(i32 0, i64 0) ]
  ret void
}

; CHECK: error: a kcfi bundle must hold one i32
define void @kcfi(ptr %p) {
  call void %p() [ "kcfi"(i64 0) ]
  ret void
}

; CHECK: error: a preallocated bundle must hold a token from
define void @preallocated() {
  call void @f() [ "preallocated"(token none) ]
  ret void
}

; CHECK: error: a convergencectrl bundle must hold one token
define void @control() {
  call void @f() [ "convergencectrl"(token none) ]
  ret void
}

; CHECK: error: a clang.arc.attachedcall bundle must hold a function that claims
define void @claim(ptr %p) {
  call ptr %p() [ "clang.arc.attachedcall"(ptr @f) ]
  ret void
}

; CHECK: error: a separate_storage assumption must hold two
define void @storage(ptr %p) {
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %p) ]
  ret void
}

; CHECK: error: an align assumption must hold
define void @aligned(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p) ]
  ret void
}

; CHECK: error: a dereferenceable assumption must hold
define void @sized(ptr %p) {
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %p) ]
  ret void
}

; CHECK: error: this assumption must hold a value and a constant
define void @or_null(ptr %p) {
  call void @llvm.assume(i1 true) [ "dereferenceable_or_null"(ptr %p) ]
  ret void
}

; CHECK: error: this assumption must hold one value
define void @nonnull() {
  call void @llvm.assume(i1 true) [ "nonnull"() ]
  ret void
}

; CHECK: error: this assumption holds no value
define void @cold(ptr %p) {
  call void @llvm.assume(i1 true) [ "cold"(ptr %p) ]
  ret void
}
