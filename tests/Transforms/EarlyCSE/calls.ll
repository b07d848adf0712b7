; RUN: opt -passes=early-cse -S %s | FileCheck %s

declare void @use(...)

; CHECK-LABEL: @masked(
; CHECK: @use(<2 x i8> %v, <2 x i8> %wider)
define void @masked(ptr %p, <2 x i8> %v) {
  call void @llvm.masked.store(<2 x i8> %v, ptr %p, <2 x i1> <i1 true, i1 false>)
  %same = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> <i1 true, i1 false>, <2 x i8> poison)
  %wider = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> <i1 true, i1 true>, <2 x i8> poison)
  call void (...) @use(<2 x i8> %same, <2 x i8> %wider)
  ret void
}

; CHECK-LABEL: @constrained(
; CHECK: @use(float %a, float %a, float %c, float %d)
define void @constrained(float %x) strictfp {
  %a = call float @llvm.experimental.constrained.fadd(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  %b = call float @llvm.experimental.constrained.fadd(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  %c = call float @llvm.experimental.constrained.fadd(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  %d = call float @llvm.experimental.constrained.fadd(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  call void (...) @use(float %a, float %b, float %c, float %d) strictfp
  ret void
}

; CHECK-LABEL: @repeated_write(
; CHECK-NEXT: @llvm.memset
; CHECK-NEXT: store
; CHECK-NEXT: @llvm.memset
define void @repeated_write(ptr %p, ptr %q) {
  call void @llvm.memset(ptr %p, i8 0, i64 8, i1 false)
  call void @llvm.memset(ptr %p, i8 0, i64 8, i1 false)
  store i8 1, ptr %q
  call void @llvm.memset(ptr %p, i8 0, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @condition_loses_flag(
; CHECK-NEXT: %less = icmp ult i8 %x, %y
; CHECK: @use(i8 %a, i8 %a)
define void @condition_loses_flag(i8 %x, i8 %y) {
  %less = icmp samesign ult i8 %x, %y
  %more = icmp uge i8 %x, %y
  %a = select i1 %less, i8 1, i8 2
  %b = select i1 %more, i8 2, i8 1
  call void (...) @use(i8 %a, i8 %b)
  ret void
}
