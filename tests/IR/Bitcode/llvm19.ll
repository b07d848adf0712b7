; Bitcode of LLVM 19: string attributes that have successors, and debug records. Its source is Inputs/llvm19.txt.
; RUN: opt -S %S/Inputs/llvm19.bc | FileCheck %s

; CHECK:       target datalayout = "{{.*}}-ni:7:8:9-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32"
; CHECK-LABEL: define void @f(ptr captures(none) %p, float %x)
; CHECK-NEXT:    %old = atomicrmw fadd {{.*}} !amdgpu.ignore.denormal.mode
; CHECK-NEXT:      #dbg_value(float %old,
; CHECK-NEXT:      #dbg_value(float %x,
; CHECK:         alloca i32, align 4, addrspace(5)
; CHECK-NEXT:    call void @g() [[CALL:#[0-9]+]]
; CHECK:       declare void @g() [[CALLEE:#[0-9]+]] section "cold"
; CHECK:       attributes [[CALLEE]] = { null_pointer_is_valid "frame-pointer"="non-leaf" }
; CHECK-NEXT:  attributes [[CALL]] = { nobuiltin }
