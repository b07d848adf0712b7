; The callee's code must mean the same on the machine under the caller's attributes.
; RUN: opt -passes=inline -verify-each -S %s | FileCheck %s

declare void @takes(<8 x float>)
declare { i32, [2 x <8 x float>] } @gives()
declare void @scalar(float)

define void @passes_vector() "target-features"="+sse2" {
  call void @takes(<8 x float> zeroinitializer)
  ret void
}

define void @receives_vector() "target-features"="+sse2" {
  call { i32, [2 x <8 x float>] } @gives()
  ret void
}

define void @keeps_vector(<8 x float> %v) "target-features"="+sse2" {
  %most = call float @llvm.vector.reduce.fmax(<8 x float> %v)
  call void @scalar(float %most)
  ret void
}

; With AVX the inner calls would use other registers than their callees.
; CHECK-LABEL: @more_features(
; CHECK-NEXT: call void @passes_vector()
; CHECK-NEXT: call void @receives_vector()
; CHECK-NEXT: call float @llvm.vector.reduce.fmax
define void @more_features(<8 x float> %v) "target-features"="+sse2,+avx" {
  call void @passes_vector()
  call void @receives_vector()
  call void @keeps_vector(<8 x float> %v)
  ret void
}

; CHECK-LABEL: @same_features(
; CHECK-NEXT: call void @takes(
define void @same_features() nounwind "target-features"="+sse2" {
  call void @passes_vector()
  ret void
}

define i64 @streaming_length() "aarch64_pstate_sm_body" {
  %n = call i64 @llvm.vscale.i64()
  ret i64 %n
}

define void @own_matrix() "aarch64_new_za" {
  call void @scalar(float 0.0)
  ret void
}

; CHECK-LABEL: @not_streaming(
; CHECK-NEXT: call void @own_matrix()
; CHECK-NEXT: call i64 @streaming_length()
define i64 @not_streaming() "aarch64_new_za" {
  call void @own_matrix()
  %n = call i64 @streaming_length()
  ret i64 %n
}

; CHECK-LABEL: @streaming(
; CHECK-NEXT: call i64 @llvm.vscale
define i64 @streaming() nounwind "aarch64_pstate_sm_body" {
  %n = call i64 @streaming_length()
  ret i64 %n
}
