; RUN: opt -passes=libcalls-shrinkwrap -S < %s | FileCheck %s
; Only a call whose result is unused is guarded.

declare double @acos(double)
declare float @logf(float)

; CHECK-LABEL: define void @unused(double noundef %x)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %0 = fcmp ogt double %x, 1.000000e+00
; CHECK-NEXT:    %1 = fcmp olt double %x, -1.000000e+00
; CHECK-NEXT:    %2 = or i1 %1, %0
; CHECK-NEXT:    br i1 %2, label %cdce.call, label %cdce.end, !prof !0
; CHECK-EMPTY:
; CHECK-NEXT:    cdce.call:
; CHECK-NEXT:    %r = call double @acos(double %x)
; CHECK-NEXT:    br label %cdce.end
; CHECK-EMPTY:
; CHECK-NEXT:    cdce.end:
; CHECK-NEXT:    ret void
define void @unused(double noundef %x) {
entry:
  %r = call double @acos(double %x)
  ret void
}

; CHECK-LABEL: define float @used(float noundef %x)
; CHECK-NEXT:    %r = call float @logf(float %x)
; CHECK-NEXT:    ret float %r
define float @used(float noundef %x) {
  %r = call float @logf(float %x)
  ret float %r
}

; CHECK: !0 = !{!"branch_weights", i32 1, i32 1048575}
