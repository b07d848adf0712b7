; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=instcombine -S %s | FileCheck %s
; A buffer or image load fetches only the elements that are used.

; CHECK-LABEL: @third_word(
; CHECK-NEXT:  [[AT:%.+]] = add i32 %offset, 8
; CHECK-NEXT:  [[V:%.+]] = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 [[AT]], i32 0, i32 0)
; CHECK-NEXT:  ret float [[V]]
define float @third_word(<4 x i32> %buffer, i32 %offset) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  %r = extractelement <4 x float> %v, i64 2
  ret float %r
}

; CHECK-LABEL: @formatted_load_keeps_its_start(
; CHECK-NEXT:  [[V:%.+]] = call <3 x float> @llvm.amdgcn.raw.buffer.load.format.v3f32(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
; CHECK-NEXT:  extractelement <3 x float> [[V]], i64 2
define float @formatted_load_keeps_its_start(<4 x i32> %buffer, i32 %offset) {
  %v = call <4 x float> @llvm.amdgcn.raw.buffer.load.format.v4f32(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  %r = extractelement <4 x float> %v, i64 2
  ret float %r
}

; The mask 13 fetches channels 0, 2 and 3, so element 1 is channel 2.
; CHECK-LABEL: @one_channel(
; CHECK-NEXT:  [[V:%.+]] = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 4, i32 %x, <8 x i32> %image, i32 0, i32 0)
; CHECK-NEXT:  ret float [[V]]
define float @one_channel(<8 x i32> %image, i32 %x) {
  %v = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32.v8i32(i32 13, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %r = extractelement <4 x float> %v, i64 1
  ret float %r
}
