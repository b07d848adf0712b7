; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=infer-address-spaces -S %s | FileCheck %s
; RUN: opt -mtriple=x86_64-- -passes=infer-address-spaces -S %s | FileCheck %s --check-prefix=CPU

; CHECK-LABEL: @walk(
; CHECK:       %at = phi ptr addrspace(3) [ %tile, %entry ], [ %next, %loop ]
; CHECK-NEXT:  store i32 0, ptr addrspace(3) %at
; CHECK:       icmp eq ptr addrspace(3) %next, %limit
; CPU:         store i32 0, ptr %at
define void @walk(ptr addrspace(3) %tile) {
entry:
  %start = addrspacecast ptr addrspace(3) %tile to ptr
  %limit = getelementptr inbounds i32, ptr %start, i32 2
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  store i32 0, ptr %at
  %next = getelementptr inbounds i32, ptr %at, i32 1
  %end = icmp eq ptr %next, %limit
  br i1 %end, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @stay_flat(
; CHECK:       store i32 1, ptr %either
; CHECK-NEXT:  store volatile i32 2, ptr %a
; CHECK-NEXT:  store ptr %a, ptr addrspace(1) %heap
; CHECK:       store i32 3, ptr %masked
define void @stay_flat(ptr addrspace(3) %tile, ptr addrspace(1) %heap, i1 %c, i64 %mask) {
  %a = addrspacecast ptr addrspace(3) %tile to ptr
  %b = addrspacecast ptr addrspace(1) %heap to ptr
  %either = select i1 %c, ptr %a, ptr %b
  store i32 1, ptr %either
  store volatile i32 2, ptr %a
  store ptr %a, ptr %b
  %masked = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 %mask)
  store i32 3, ptr %masked
  ret void
}

; CHECK-LABEL: @intrinsics(
; CHECK-NEXT:  %aligned = call ptr addrspace(3) @llvm.ptrmask.p3.i32(ptr addrspace(3) %tile, i32 -4)
; CHECK-NEXT:  call void @llvm.memcpy.p3.p0.i32(ptr addrspace(3) %aligned, ptr %from, i32 4, i1 false)
; CHECK-NEXT:  ret i1 true
define i1 @intrinsics(ptr addrspace(3) dereferenceable(16) %tile, ptr %from) {
  %flat = addrspacecast ptr addrspace(3) %tile to ptr
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %flat, i64 -4)
  call void @llvm.memcpy.p0.p0.i32(ptr %aligned, ptr %from, i32 4, i1 false)
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %aligned)
  ret i1 %shared
}

; CHECK-LABEL: @assumed(
; CHECK:       store i32 1, ptr addrspace(5) %field
define void @assumed(ptr %p) {
  %private = call i1 @llvm.amdgcn.is.private(ptr %p)
  call void @llvm.assume(i1 %private)
  %field = getelementptr i8, ptr %p, i32 4
  store i32 1, ptr %field
  ret void
}
