; The new function must not allow later passes more than the old one does, even if each run of it is the same.
; RUN: not lithe prove -v --timeout=0 --work=5000 %s | FileCheck %s

declare float @sinf(float) memory(none) nounwind willreturn
declare void @observe(float)
declare void @work()
declare i32 @puts(ptr)

; CHECK-DAG: @src_merged_with_reassoc is undecided
define float @src_merged_with_reassoc(float noundef %x, float noundef %y) {
  %loose = fadd reassoc nnan float %x, %y
  call void @observe(float %loose)
  %strict = fadd nnan float %x, %y
  ret float %strict
}
define float @tgt_merged_with_reassoc(float noundef %x, float noundef %y) {
  %loose = fadd reassoc nnan float %x, %y
  call void @observe(float %loose)
  ret float %loose
}

; CHECK-DAG: @src_less_accurate is undecided
define float @src_less_accurate(float noundef %x, float noundef %y) {
  %r = fdiv float %x, %y, !fpmath !{float 1.0}
  ret float %r
}
define float @tgt_less_accurate(float noundef %x, float noundef %y) {
  %r = fdiv float %x, %y, !fpmath !{float 2.5}
  ret float %r
}

; CHECK-DAG: @src_more_accurate is proved
define float @src_more_accurate(float noundef %x, float noundef %y) {
  %r = fdiv float %x, %y, !fpmath !{float 2.5}
  ret float %r
}
define float @tgt_more_accurate(float noundef %x, float noundef %y) {
  %r = fdiv float %x, %y, !fpmath !{float 1.0}
  ret float %r
}

; CHECK-DAG: @src_contract_through_a_conversion is undecided
define float @src_contract_through_a_conversion(half noundef %x, half noundef %y, float noundef %z) {
  %product = fmul nnan half %x, %y
  %wide = fpext nnan half %product to float
  %r = fadd nnan float %wide, %z
  ret float %r
}
define float @tgt_contract_through_a_conversion(half noundef %x, half noundef %y, float noundef %z) {
  %product = fmul contract nnan half %x, %y
  %wide = fpext contract nnan half %product to float
  %r = fadd contract nnan float %wide, %z
  ret float %r
}

; CHECK-DAG: @src_afn_on_a_call is undecided
define float @src_afn_on_a_call(float noundef %x) {
  %r = call float @sinf(float %x)
  ret float %r
}
define float @tgt_afn_on_a_call(float noundef %x) {
  %r = call afn float @sinf(float %x)
  ret float %r
}

; CHECK-DAG: @src_afn_dropped is proved
define float @src_afn_dropped(float noundef %x) {
  %r = call afn float @sinf(float %x)
  ret float %r
}
define float @tgt_afn_dropped(float noundef %x) {
  %r = call float @sinf(float %x)
  ret float %r
}

; The flag speaks of the argument too.
; CHECK-DAG: @src_nnan_on_a_call is undecided
define float @src_nnan_on_a_call(float noundef %x) {
  %r = call nofpclass(nan) float @sinf(float %x)
  ret float %r
}
define float @tgt_nnan_on_a_call(float noundef %x) {
  %r = call nnan float @sinf(float %x)
  ret float %r
}

; CHECK-DAG: @src_string_attribute is undecided
define void @src_string_attribute() {
  call void @work()
  ret void
}
define void @tgt_string_attribute() "amdgpu-no-workitem-id-x" {
  call void @work()
  ret void
}

; CHECK-DAG: @src_string_attribute_on_a_call is undecided
define void @src_string_attribute_on_a_call() {
  call void @work()
  ret void
}
define void @tgt_string_attribute_on_a_call() {
  call void @work() "amdgpu-no-workitem-id-x"
  ret void
}

; CHECK-DAG: @src_nobuiltin_dropped is undecided
define void @src_nobuiltin_dropped(ptr %text) {
  call i32 @puts(ptr %text) nobuiltin
  ret void
}
define void @tgt_nobuiltin_dropped(ptr %text) {
  call i32 @puts(ptr %text)
  ret void
}

; CHECK-DAG: @src_trap_without_effects is undecided
define void @src_trap_without_effects() {
  call void @llvm.trap()
  unreachable
}
define void @tgt_trap_without_effects() memory(none) {
  call void @llvm.trap()
  unreachable
}

; Each declaration starts another instance of the scope. Without the second, the load of %q and the store to it clash.
; CHECK-DAG: @src_scopes_merged is undecided
define i8 @src_scopes_merged(ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i8 1, ptr %q, !noalias !2
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %r = load i8, ptr %q, !alias.scope !2
  ret i8 %r
}
define i8 @tgt_scopes_merged(ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i8 1, ptr %q, !noalias !2
  %r = load i8, ptr %q, !alias.scope !2
  ret i8 %r
}

; CHECK-DAG: @src_scopes_kept is proved
define i8 @src_scopes_kept(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i8 1, ptr %p, !noalias !2
  %r = load i8, ptr %q, !alias.scope !2
  ret i8 %r
}
define i8 @tgt_scopes_kept(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i8 1, ptr %p, !noalias !2
  %r = load i8, ptr %q, !alias.scope !2
  ret i8 %r
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
