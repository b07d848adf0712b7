; Each new function makes a promise that it breaks, or relies on one that the old function does not make.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s

declare void @take(ptr)

define void @passes_on(ptr %p) {
  tail call void @take(ptr %p)
  ret void
}

; CHECK: @src_masked_nnan has changed its meaning
define <1 x float> @src_masked_nnan(ptr %p) {
  %v = call <1 x float> @llvm.masked.load.v1f32.p0(ptr %p, <1 x i1> <i1 true>, <1 x float> poison)
  ret <1 x float> %v
}
define <1 x float> @tgt_masked_nnan(ptr %p) {
  %v = call nnan <1 x float> @llvm.masked.load.v1f32.p0(ptr %p, <1 x i1> <i1 true>, <1 x float> poison)
  ret <1 x float> %v
}

; A tail call may access the allocas of its caller's caller.
; CHECK: @src_tail_in_callee has changed its meaning
define i8 @src_tail_in_callee() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @passes_on(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_tail_in_callee() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @take(ptr %a)
  ret i8 0
}

; CHECK: @src_pointer_in_struct has changed its meaning
define void @src_pointer_in_struct({ ptr } %s) {
  %p = extractvalue { ptr } %s, 0
  store i8 0, ptr %p
  ret void
}
define void @tgt_pointer_in_struct({ ptr } %s) memory(none) {
  %p = extractvalue { ptr } %s, 0
  store i8 0, ptr %p
  ret void
}

; CHECK: {{^}}0 proved, 3 refuted, 0 undecided
