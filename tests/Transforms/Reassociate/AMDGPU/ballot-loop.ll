; LLVM issue 223844. Folding a ballot edits the function; reassociate then asked a uniformity result from before
; that edit whether a use lies outside a cycle with a divergent exit, and read freed memory.
;
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -O3 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -passes=amdgpu-uniform-intrinsic-combine,reassociate -S %s | FileCheck %s --check-prefix=PAIR

target triple = "amdgpu9.0a-amd-amdhsa"

; The report's shape. Its assumption is always false, so only the inlining is certain.
; O3-LABEL: define amdgpu_kernel void @reported_kernel(
; O3-NOT:     @signal_assuming
; O3:       {{^}}}
define amdgpu_kernel void @reported_kernel(ptr %slot) {
  tail call void @signal_assuming(ptr %slot)
  ret void
}

define void @signal_assuming(ptr %slot) {
entry:
  br label %vote
vote:
  %earlier = phi i64 [ 0, %entry ], [ %active, %again ]
  %first = phi i1 [ true, %entry ], [ false, %again ]
  %votes = tail call i64 @llvm.amdgcn.ballot.i64(i1 %first)
  %none = icmp eq i64 %votes, 0
  br i1 %none, label %done, label %again
again:
  %active = tail call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %vote
done:
  %now = tail call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %both = and i64 %earlier, %now
  %apart = icmp eq i64 %both, 0
  call void @llvm.assume(i1 %apart)
  %old = load i64, ptr %slot
  %address = ptrtoint ptr %slot to i64
  %merged = or i64 %old, %address
  %tagged = or i64 %merged, 1
  store i64 %tagged, ptr addrspace(5) null
  ret void
}

; Without the assumption the code stays. The vote is gone, and the two uniform values meet before the load joins them.
; O3-LABEL: define amdgpu_kernel void @live_kernel(
; O3-NOT:     @signal(
; O3-NOT:     @llvm.amdgcn.ballot.{{.*}}(i1 %
; O3:         call {{i32|i64}} @llvm.amdgcn.ballot.{{i32|i64}}(i1 true)
; O3:         [[OLD:%.*]] = load volatile i64, ptr
; O3:         [[SCALAR:%.*]] = or i64 {{.*}}%address
; O3-NEXT:    [[TAGGED:%.*]] = or i64 [[SCALAR]], [[OLD]]
; O3-NEXT:    store i64 [[TAGGED]], ptr
; O3-NEXT:    ret void
define amdgpu_kernel void @live_kernel(ptr %slot) {
  tail call void @signal(ptr %slot)
  ret void
}

define void @signal(ptr %slot) {
entry:
  br label %vote
vote:
  %earlier = phi i64 [ 0, %entry ], [ %active, %again ]
  %first = phi i1 [ true, %entry ], [ false, %again ]
  %votes = tail call i64 @llvm.amdgcn.ballot.i64(i1 %first)
  %none = icmp eq i64 %votes, 0
  br i1 %none, label %done, label %again
again:
  %active = tail call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %vote
done:
  %old = load volatile i64, ptr %slot
  %address = ptrtoint ptr %slot to i64
  %merged = or i64 %old, %address
  %tagged = or i64 %merged, %earlier
  store i64 %tagged, ptr %slot
  ret void
}

; The cycle stays. By rank alone %tries would be combined first. It is uniform where it is defined and
; divergent here, so only an answer about this use pairs the two loads.
; PAIR-LABEL: @retry(
; PAIR-NOT:     ballot
; PAIR:         %step = select i1 %eager, i32 4, i32 1
; PAIR:       done:
; PAIR:         [[SCALAR:%.*]] = add i32 %bias, %base
; PAIR-NEXT:    [[PART:%.*]] = add i32 [[SCALAR]], %id
; PAIR-NEXT:    %total = add i32 [[PART]], %tries
define amdgpu_kernel void @retry(ptr addrspace(1) %table, i1 %eager) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %eager)
  %some = icmp ne i64 %votes, 0
  %step = select i1 %some, i32 4, i32 1
  br label %try
try:
  %tries = phi i32 [ 0, %entry ], [ %more, %try ]
  %more = add i32 %tries, %step
  %enough = icmp ugt i32 %more, %id
  br i1 %enough, label %done, label %try
done:
  %second = getelementptr i32, ptr addrspace(1) %table, i32 1
  %base = load i32, ptr addrspace(1) %table
  %bias = load i32, ptr addrspace(1) %second
  %spent = add i32 %base, %tries
  %own = add i32 %bias, %id
  %total = add i32 %spent, %own
  store i32 %total, ptr addrspace(1) %table
  ret void
}
