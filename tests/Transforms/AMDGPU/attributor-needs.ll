; Each module shows the attributes of its first function, @k.
; RUN: split-file %s %t
; DEFINE: %{infer} = opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-attributor -S

;--- recursion.ll
; A need climbs through calls and cycles.
; RUN: %{infer} -mcpu=gfx90a %t/recursion.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=RECURSION --implicit-check-not=no-workitem-id-y
; RECURSION: "amdgpu-agpr-alloc"="0"
; RECURSION-SAME: "amdgpu-no-dispatch-ptr"
; RECURSION-SAME: "amdgpu-no-implicitarg-ptr"
; RECURSION-SAME: "amdgpu-no-workitem-id-z"
define amdgpu_kernel void @k(ptr %out) {
  call void @ping(i1 false)
  ret void
}
define void @ping(i1 %again) {
  br i1 %again, label %more, label %done
more:
  call void @pong()
  br label %done
done:
  ret void
}
define void @pong() {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  call void @ping(i1 false)
  ret void
}

;--- indirect.ll
; Unknown code may need anything,
; RUN: %{infer} -mcpu=gfx90a %t/indirect.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=INDIRECT --implicit-check-not=no- --implicit-check-not=agpr
; INDIRECT: "uniform-work-group-size"
define amdgpu_kernel void @k(ptr %out) {
  call void %out()
  ret void
}

;--- weak.ll
; and so may a body that the linker can replace,
; RUN: %{infer} -mcpu=gfx90a %t/weak.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=WEAK --implicit-check-not=no- --implicit-check-not=agpr
; WEAK: "uniform-work-group-size"
define amdgpu_kernel void @k(ptr %out) {
  call void @weak()
  ret void
}
define weak void @weak() {
  ret void
}

;--- declared.ll
; but for what its declaration waives.
; RUN: %{infer} -mcpu=gfx90a %t/declared.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=DECLARED --implicit-check-not=no-workitem-id-y --implicit-check-not=agpr
; DECLARED: "amdgpu-no-queue-ptr"
define amdgpu_kernel void @k(ptr %out) {
  call void @other()
  ret void
}
declare void @other() "amdgpu-no-queue-ptr"

;--- size.ll
; The sizes are among the implicit arguments, but are none of the pointers there.
; RUN: %{infer} -mcpu=gfx90a %t/size.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=SIZE --implicit-check-not=no-implicitarg-ptr
; SIZE: "amdgpu-no-heap-ptr"
; SIZE-SAME: "amdgpu-no-hostcall-ptr"
; SIZE-SAME: "amdgpu-no-queue-ptr"
define amdgpu_kernel void @k(ptr %out, i1 %partial) {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %offset = select i1 %partial, i64 18, i64 12
  %field = getelementptr i8, ptr addrspace(4) %base, i64 %offset
  %value = load i16, ptr addrspace(4) %field
  store i16 %value, ptr %out
  ret void
}

;--- straddle.ll
; This load takes the last byte of one pointer and the first of the next.
; RUN: %{infer} -mcpu=gfx90a %t/straddle.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=STRADDLE --implicit-check-not=no-hostcall-ptr --implicit-check-not=no-multigrid-sync-arg
; STRADDLE: "amdgpu-no-heap-ptr"
define amdgpu_kernel void @k(ptr %out) {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 87
  %value = load i16, ptr addrspace(4) %field
  store i16 %value, ptr %out
  ret void
}

;--- early.ll
; Code object version 4 has them elsewhere.
; RUN: %{infer} -mcpu=gfx90a %t/early.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=EARLY --implicit-check-not=no-hostcall-ptr
; EARLY: "amdgpu-no-default-queue"
define amdgpu_kernel void @k(ptr %out) {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 24
  %value = load i16, ptr addrspace(4) %field
  store i16 %value, ptr %out
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}

;--- unbounded.ll
; An index without a bound may reach all of them,
; RUN: %{infer} -mcpu=gfx90a %t/unbounded.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=UNBOUNDED --implicit-check-not=no-heap-ptr --implicit-check-not=no-hostcall-ptr --implicit-check-not=no-queue-ptr
; UNBOUNDED: "amdgpu-no-dispatch-ptr"
define amdgpu_kernel void @k(ptr %out) {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %index = load i64, ptr %out
  %field = getelementptr i8, ptr addrspace(4) %base, i64 %index
  %value = load i16, ptr addrspace(4) %field
  store i16 %value, ptr %out
  ret void
}

;--- walk.ll
; and so may a pointer that moves in a loop,
; RUN: %{infer} -mcpu=gfx90a %t/walk.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=WALK --implicit-check-not=no-heap-ptr
; WALK: "amdgpu-no-dispatch-ptr"
define amdgpu_kernel void @k() {
entry:
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  br label %loop
loop:
  %field = phi ptr addrspace(4) [ %base, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr addrspace(4) %field, i64 1
  %more = load i8, ptr addrspace(4) %field
  %again = icmp ne i8 %more, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

;--- escape.ll
; or one that escapes.
; RUN: %{infer} -mcpu=gfx90a %t/escape.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=ESCAPE --implicit-check-not=no-completion-action --implicit-check-not=no-heap-ptr
; ESCAPE: "amdgpu-no-dispatch-ptr"
define amdgpu_kernel void @k(ptr %out) {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  store ptr addrspace(4) %base, ptr %out
  ret void
}

;--- private.ll
; A flat pointer to private memory needs flat scratch.
; RUN: %{infer} -mcpu=gfx90a %t/private.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=PRIVATE --implicit-check-not=no-flat-scratch-init
; PRIVATE: "amdgpu-no-implicitarg-ptr"
define amdgpu_kernel void @k(ptr %out) {
  %slot = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  store volatile i32 0, ptr %flat
  ret void
}

;--- aperture.ll
; Before gfx9 the launch says where local memory is: in the implicit arguments,
; RUN: %{infer} -mcpu=gfx803 %t/aperture.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=APERTURE --implicit-check-not=no-implicitarg-ptr
; APERTURE: "amdgpu-no-flat-scratch-init"
; APERTURE-SAME: "amdgpu-no-queue-ptr"
@tile = addrspace(3) global i32 poison
define amdgpu_kernel void @k(ptr %out) {
  store i32 0, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  ret void
}

;--- queue.ll
; or in the queue,
; RUN: %{infer} -mcpu=gfx803 %t/queue.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=QUEUE --implicit-check-not=no-queue-ptr
; QUEUE: "amdgpu-no-implicitarg-ptr"
@tile = addrspace(3) global i32 poison
define amdgpu_kernel void @k(ptr %out) {
  store i32 0, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}

;--- trap.ll
; which a trap needs too.
; RUN: %{infer} -mcpu=gfx803 %t/trap.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=TRAP --implicit-check-not=no-implicitarg-ptr --implicit-check-not=no-queue-ptr --implicit-check-not=agpr
; TRAP: "amdgpu-no-heap-ptr"
define amdgpu_kernel void @k(ptr %out) {
  call void @llvm.trap()
  ret void
}

;--- accumulator.ll
; Inline assembly needs no input, but may name accumulator registers.
; RUN: %{infer} -mcpu=gfx90a %t/accumulator.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=ACCUMULATOR --implicit-check-not=agpr
; ACCUMULATOR: "amdgpu-no-dispatch-ptr"
define amdgpu_kernel void @k(ptr %out) {
  call void asm "", "~{a3}"()
  ret void
}

;--- sanitized.ll
; A sanitizer will call the host.
; RUN: %{infer} -mcpu=gfx90a %t/sanitized.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=SANITIZED --implicit-check-not=no-hostcall-ptr --implicit-check-not=no-implicitarg-ptr
; SANITIZED: "amdgpu-no-heap-ptr"
define amdgpu_kernel void @k(ptr %out) sanitize_address {
  ret void
}

;--- shader.ll
; A shader has none of these inputs to waive.
; RUN: %{infer} -mcpu=gfx90a %t/shader.ll | grep "^attributes #0" \
; RUN:   | FileCheck %s --check-prefix=SHADER --implicit-check-not=no-
; SHADER: "uniform-work-group-size"
define amdgpu_ps void @k() {
  ret void
}

;--- levels.ll
; RUN: opt -mtriple=amdgcn-amd-amdhsa -O1 -S %t/levels.ll | FileCheck %s --check-prefix=O1
; RUN: opt -mtriple=amdgcn-amd-amdhsa -O0 -S %t/levels.ll | FileCheck %s --check-prefix=O0 --implicit-check-not=amdgpu-no
; O1: "amdgpu-no-heap-ptr"
; O0: @k(
define amdgpu_kernel void @k(ptr %out) {
  ret void
}
