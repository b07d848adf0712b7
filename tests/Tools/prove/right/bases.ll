; These rewrites keep what those in ../undecided/bases.ll and ../undecided/tail-calls.ll lose.
; RUN: lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}5 proved

target datalayout = "p:16:16"

declare void @write()
declare void @write_to(ptr) memory(argmem: write)

define void @src_speculated_for_the_callee(ptr noalias dereferenceable(1) %p) {
  call void @write_to(ptr %p)
  ret void
}
define void @tgt_speculated_for_the_callee(ptr noalias dereferenceable(1) %p) {
  %v = load i8, ptr %p
  call void @write_to(ptr %p)
  ret void
}

define i8 @src_forwarded(ptr noundef initializes((0, 1)) %p) {
  store i8 1, ptr %p
  ret i8 1
}
define i8 @tgt_forwarded(ptr noundef initializes((0, 1)) %p) {
  store i8 1, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}

define void @src_marked_tail() {
  call void @write()
  ret void
}
define void @tgt_marked_tail() {
  tail call void @write()
  ret void
}

define void @forward() {
  musttail call void @write()
  ret void
}
define void @src_inlined_musttail() {
  call void @forward()
  ret void
}
define void @tgt_inlined_musttail() {
  call void @write()
  ret void
}

define i32 @src_rounded_once(float noundef %x) {
  %a = call i32 @llvm.lrint.i32.f32(float %x)
  %b = call i32 @llvm.lrint.i32.f32(float %x)
  %r = add i32 %a, %b
  ret i32 %r
}
define i32 @tgt_rounded_once(float noundef %x) {
  %a = call i32 @llvm.lrint.i32.f32(float %x)
  %r = shl i32 %a, 1
  ret i32 %r
}
