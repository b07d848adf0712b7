; RUN: opt -mcpu=gfx90a -passes=amdgpu-pack-pairs -S %s | FileCheck %s --check-prefixes=CHECK,FLOATS
; RUN: opt -mcpu=gfx1100 -passes=amdgpu-pack-pairs -S %s | FileCheck %s --check-prefixes=CHECK,HALVES
target triple = "amdgcn-amd-amdhsa"

; The products have their operands in different orders, and only one sum has nnan.
; CHECK-LABEL: @axpy(
; FLOATS:        [[PRODUCT:%.*]] = fmul <2 x float>
; FLOATS:        [[SUM:%.*]] = fadd <2 x float> [[PRODUCT]],
; FLOATS-NEXT:   store <2 x float> [[SUM]], ptr addrspace(1) %out, align 4
; FLOATS-NEXT:   ret void
; HALVES:        store float %high
define void @axpy(ptr addrspace(1) %out, ptr addrspace(1) %in, float %scale) {
  %in.high = getelementptr float, ptr addrspace(1) %in, i64 1
  %out.high = getelementptr float, ptr addrspace(1) %out, i64 1
  %a = load float, ptr addrspace(1) %in
  %b = load float, ptr addrspace(1) %in.high
  %a.scaled = fmul float %a, %scale
  %b.scaled = fmul float %scale, %b
  %low = fadd nnan float %a.scaled, %a
  %high = fadd float %b.scaled, %b
  store float %low, ptr addrspace(1) %out
  store float %high, ptr addrspace(1) %out.high
  ret void
}

; The higher place is written first.
; CHECK-LABEL: @halves(
; CHECK:         [[BOTH:%.*]] = call <2 x half> @llvm.fma.v2f16(
; CHECK-NEXT:    store <2 x half> [[BOTH]], ptr addrspace(1) %p, align 2
define void @halves(ptr addrspace(1) %p, half %x, half %y) {
  %q = getelementptr half, ptr addrspace(1) %p, i64 1
  %a = load half, ptr addrspace(1) %p
  %b = load half, ptr addrspace(1) %q
  %high = call half @llvm.fma.f16(half %b, half %x, half %y)
  store half %high, ptr addrspace(1) %q
  %low = call half @llvm.fma.f16(half %a, half %x, half %y)
  store half %low, ptr addrspace(1) %p
  ret void
}

; The second load may read what the first store has written.
; CHECK-LABEL: @read_between(
; CHECK:         store i16 %low
; CHECK:         store i16 %high
define void @read_between(ptr addrspace(1) %out, ptr addrspace(1) %in, i16 %x) {
  %in.high = getelementptr i16, ptr addrspace(1) %in, i64 1
  %out.high = getelementptr i16, ptr addrspace(1) %out, i64 1
  %a = load i16, ptr addrspace(1) %in
  %low = add i16 %a, %x
  store i16 %low, ptr addrspace(1) %out
  %b = load i16, ptr addrspace(1) %in.high
  %high = add i16 %b, %x
  store i16 %high, ptr addrspace(1) %out.high
  ret void
}

; Putting the operands side by side would cost more than it saves.
; CHECK-LABEL: @scattered(
; CHECK:         store float %low
define void @scattered(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %out.high = getelementptr float, ptr addrspace(1) %out, i64 1
  %low = fsub float %a, %b
  %high = fsub float %c, %a
  store float %low, ptr addrspace(1) %out
  store float %high, ptr addrspace(1) %out.high
  ret void
}

; The store between the two may give the first place a new type, so it must stay the later.
; CHECK-LABEL: @new_type_between(
; CHECK:         store float %low
; CHECK-NEXT:    store i32 0
define void @new_type_between(ptr addrspace(1) %out, ptr addrspace(1) %other, <2 x float> %v) {
  %out.high = getelementptr float, ptr addrspace(1) %out, i64 1
  %a = extractelement <2 x float> %v, i64 0
  %b = extractelement <2 x float> %v, i64 1
  %low = fmul float %a, 3.0
  %high = fmul float %b, 3.0
  store float %low, ptr addrspace(1) %out, !tbaa !4
  store i32 0, ptr addrspace(1) %other, !tbaa !0
  store float %high, ptr addrspace(1) %out.high, !tbaa !4
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !2, i64 0}
