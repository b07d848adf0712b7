; LLVM issue 223844. Folding a ballot edits the function; reassociate then asked a uniformity result from before
; that edit whether a use lies outside a cycle with a divergent exit, and read freed memory.
;
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -O3 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -passes=amdgpu-uniform-intrinsic-combine,reassociate -S %s | FileCheck %s --check-prefix=PAIR
;
; The report's pipeline: LLVM's -O3, word for word, without the two vectorizers.
; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -check-semantics=false -S %s -passes=' \
; RUN:   memprof-remove-attributes,annotation2metadata,forceattrs,inferattrs,coro-early,function<eager-inv>( \
; RUN:   ee-instrument<>,lower-expect, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;no-switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   sroa<modify-cfg>,early-cse<>,callsite-splitting),openmp-opt,amdgpu-printf-runtime-binding,ipsccp, \
; RUN:   called-value-propagation,globalopt,function<eager-inv>(mem2reg, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>,amdgpu-usenative,amdgpu-simplifylib, \
; RUN:   amdgpu-uniform-intrinsic-combine, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>), \
; RUN:   always-inline,require<globals-aa>,function(invalidate<aa>),require<profile-summary>,cgscc(devirt<4>( \
; RUN:   inline,function-attrs<skip-non-recursive-function-attrs>,argpromotion,openmp-opt-cgscc,function( \
; RUN:   amdgpu-promote-kernel-arguments,infer-address-spaces,amdgpu-lower-kernel-attributes, \
; RUN:   amdgpu-promote-alloca-to-vector),function<eager-inv;no-rerun>(sroa<modify-cfg>,early-cse<memssa>, \
; RUN:   speculative-execution<only-if-divergent-target>,jump-threading,correlated-propagation, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>,aggressive-instcombine,libcalls-shrinkwrap, \
; RUN:   amdgpu-usenative,amdgpu-simplifylib,amdgpu-uniform-intrinsic-combine,tailcallelim, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   reassociate,constraint-elimination,loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>, \
; RUN:   loop-rotate<header-duplication;no-prepare-for-lto>,licm<allowspeculation>, \
; RUN:   simple-loop-unswitch<nontrivial;trivial>), \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>,loop(loop-idiom,indvars, \
; RUN:   extra-simple-loop-unswitch-passes,loop-deletion,loop-unroll-full),sroa<modify-cfg>,vector-combine, \
; RUN:   mldst-motion<no-split-footer-bb>,gvn<>,sccp,bdce,instcombine<max-iterations=1;no-verify-fixpoint>, \
; RUN:   amdgpu-usenative,amdgpu-simplifylib,amdgpu-uniform-intrinsic-combine,jump-threading, \
; RUN:   correlated-propagation,adce,memcpyopt,dse,move-auto-init,loop-mssa(licm<allowspeculation>),coro-elide, \
; RUN:   infer-address-spaces, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;no-switch-to-lookup;keep-loops;hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>,amdgpu-usenative,amdgpu-simplifylib, \
; RUN:   amdgpu-uniform-intrinsic-combine),function-attrs,function(require<should-not-run-function-passes>), \
; RUN:   coro-split,coro-annotation-elide)),deadargelim,coro-cleanup,globalopt,globaldce,elim-avail-extern, \
; RUN:   rpo-function-attrs,recompute-globalsaa,function<eager-inv>(drop-unnecessary-assumes,float2int, \
; RUN:   lower-constant-intrinsics,chr,loop(loop-rotate<header-duplication;no-prepare-for-lto>,loop-deletion), \
; RUN:   loop-distribute,inject-tli-mappings,drop-unnecessary-assumes,infer-alignment,loop-load-elim, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>, \
; RUN:   simplifycfg<bonus-inst-threshold=1;forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;switch-to-lookup;no-keep-loops;hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   vector-combine,instcombine<max-iterations=1;no-verify-fixpoint>,loop-unroll<O3>,transform-warning, \
; RUN:   sroa<preserve-cfg>,infer-alignment,instcombine<max-iterations=1;no-verify-fixpoint>,loop-mssa( \
; RUN:   licm<allowspeculation>),alignment-from-assumptions,infer-address-spaces,loop-sink,instsimplify, \
; RUN:   div-rem-pairs,tailcallelim, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;speculate-unpredictables>), \
; RUN:   alloc-token,amdgpu-attributor,globaldce,constmerge,cg-profile,rel-lookup-table-converter,function( \
; RUN:   annotation-remarks),verify \
; RUN:   ' | FileCheck %s --check-prefix=O3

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
