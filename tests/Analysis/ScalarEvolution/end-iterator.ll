; RUN: opt -O3 -S %s | FileCheck %s --check-prefix=O3
; RUN: opt -passes='print<scalar-evolution>,loop(indvars)' -S %s 2>&1 | FileCheck %s
;
; The report's pipeline: LLVM's -O3, word for word, without the two vectorizers.
; RUN: opt -S %s -passes=' \
; RUN:   memprof-remove-attributes,annotation2metadata,forceattrs,inferattrs,coro-early,function<eager-inv>( \
; RUN:   ee-instrument<>,lower-expect, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;no-switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   sroa<modify-cfg>,early-cse<>,callsite-splitting),openmp-opt,ipsccp,called-value-propagation,globalopt, \
; RUN:   function<eager-inv>(mem2reg,instcombine<max-iterations=1;no-verify-fixpoint>, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>), \
; RUN:   always-inline,require<globals-aa>,function(invalidate<aa>),require<profile-summary>,cgscc(devirt<4>( \
; RUN:   inline,function-attrs<skip-non-recursive-function-attrs>,argpromotion,openmp-opt-cgscc, \
; RUN:   function<eager-inv;no-rerun>(sroa<modify-cfg>,early-cse<memssa>, \
; RUN:   speculative-execution<only-if-divergent-target>,jump-threading,correlated-propagation, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>,aggressive-instcombine,libcalls-shrinkwrap,tailcallelim, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   reassociate,constraint-elimination,loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>, \
; RUN:   loop-rotate<header-duplication;no-prepare-for-lto>,licm<allowspeculation>, \
; RUN:   simple-loop-unswitch<nontrivial;trivial>), \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>,loop(loop-idiom,indvars, \
; RUN:   extra-simple-loop-unswitch-passes,loop-deletion,loop-unroll-full),sroa<modify-cfg>,vector-combine, \
; RUN:   mldst-motion<no-split-footer-bb>,gvn<>,sccp,bdce,instcombine<max-iterations=1;no-verify-fixpoint>, \
; RUN:   jump-threading,correlated-propagation,adce,memcpyopt,dse,move-auto-init,loop-mssa(licm<allowspeculation>), \
; RUN:   coro-elide, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;no-switch-to-lookup;keep-loops;hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   instcombine<max-iterations=1;no-verify-fixpoint>),function-attrs,function( \
; RUN:   require<should-not-run-function-passes>),coro-split,coro-annotation-elide)),deadargelim,coro-cleanup, \
; RUN:   globalopt,globaldce,elim-avail-extern,rpo-function-attrs,recompute-globalsaa,function<eager-inv>( \
; RUN:   drop-unnecessary-assumes,float2int,lower-constant-intrinsics,chr,loop( \
; RUN:   loop-rotate<header-duplication;no-prepare-for-lto>,loop-deletion),loop-distribute,inject-tli-mappings, \
; RUN:   drop-unnecessary-assumes,infer-alignment,loop-load-elim,instcombine<max-iterations=1;no-verify-fixpoint>, \
; RUN:   simplifycfg<bonus-inst-threshold=1;forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;switch-to-lookup;no-keep-loops;hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>, \
; RUN:   vector-combine,instcombine<max-iterations=1;no-verify-fixpoint>,loop-unroll<O3>,transform-warning, \
; RUN:   sroa<preserve-cfg>,infer-alignment,instcombine<max-iterations=1;no-verify-fixpoint>,loop-mssa( \
; RUN:   licm<allowspeculation>),alignment-from-assumptions,loop-sink,instsimplify,div-rem-pairs,tailcallelim, \
; RUN:   simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;no-switch-to-lookup;keep-loops;no-hoist-common-insts;hoist-loads-stores-with-cond-faulting;no-sink-common-insts;speculate-blocks;simplify-cond-branch;speculate-unpredictables>), \
; RUN:   alloc-token,globaldce,constmerge,cg-profile,rel-lookup-table-converter,function(annotation-remarks),verify \
; RUN:   ' | FileCheck %s --check-prefix=O3

; The row loop compares its counter with the room that is left above a pointer, and that pointer grows
; quadratically. Dividing the distance by the step gives a "count" that varies in the loop that it counts.
; LLVM accepts that count, and crashes on it when indvars asks for the count of the enclosing loop.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

@limits = external global [64 x i8]

; O3-LABEL: define noundef i32 @fill_tables(
; O3-NOT:     call void @fill_rows
; O3:         call void @llvm.ubsantrap
; O3:       {{^}}}
define i32 @fill_tables(i1 %again, ptr %table) optsize {
entry:
  br label %round
round:
  %seen = phi i64 [ 0, %entry ], [ 1, %fill ]
  br i1 %again, label %check, label %done
done:
  ret i32 0
trap:
  call void @llvm.ubsantrap(i8 0)
  unreachable
check:
  %low = icmp ult i64 %seen, ptrtoint (ptr @limits to i64)
  br i1 %low, label %trap, label %fill
fill:
  call void @fill_rows(ptr %table, i32 32)
  br label %round
}

define void @fill_rows(ptr %first, i32 %size) {
entry:
  br label %row
row:
  %source = phi ptr [ null, %entry ], [ %source.next, %advance ]
  %y = phi i32 [ 0, %entry ], [ %y.next, %advance ]
  %line = phi ptr [ %first, %entry ], [ null, %advance ]
  %more.rows = icmp slt i32 %y, %size
  br i1 %more.rows, label %column, label %done
done:
  ret void
trap:
  call void @llvm.ubsantrap(i8 0)
  unreachable
column:
  %x = phi i32 [ %x.next, %copy ], [ %y, %row ]
  %more.columns = icmp slt i32 %x, %size
  br i1 %more.columns, label %copy, label %check.line
check.line:
  %line.address = ptrtoint ptr %line to i64
  %size.wide = sext i32 %size to i64
  %line.low = icmp ult i64 %line.address, %size.wide
  br i1 %line.low, label %trap, label %check.source
copy:
  %x.next = add i32 %x, 1
  %byte = load i8, ptr %first
  %x.wide = sext i32 %x to i64
  %cell = getelementptr i8, ptr %line, i64 %x.wide
  store i8 %byte, ptr %cell
  br label %column
check.source:
  %y.next = add i32 %y, 1
  %source.address = ptrtoint ptr %source to i64
  %room = xor i64 %source.address, -1
  %stride = sext i32 %y.next to i64
  %overflows = icmp ult i64 %room, %stride
  br i1 %overflows, label %trap, label %advance
advance:
  %source.next = getelementptr nusw i8, ptr %source, i64 %stride
  br label %row
}

; The same nest as indvars meets it, after inlining and rotation.
; CHECK-LABEL: Determining loop execution counts for: @inlined
; CHECK-NEXT:  Loop %row: <multiple exits> Unpredictable backedge-taken count.
; CHECK-NEXT:    exit count for row: ***COULDNOTCOMPUTE***
; CHECK-NEXT:    exit count for advance: i64 31
; CHECK-NEXT:  Loop %row: constant max backedge-taken count is i64 31
; CHECK-NEXT:  Loop %row: symbolic max backedge-taken count is i64 31
; CHECK-NOT:   <%row>
; CHECK-LABEL: define void @inlined(
; CHECK:         br i1 %fits, label %advance, label %trap.loopexit
define void @inlined() {
entry:
  br label %round
round:
  %seen = phi i64 [ 0, %entry ], [ 1, %round.end ]
  %low = icmp ult i64 %seen, ptrtoint (ptr @limits to i64)
  br i1 %low, label %trap, label %row
row:
  %y = phi i64 [ 0, %round ], [ %y.next, %advance ]
  %source = phi ptr [ null, %round ], [ %source.next, %advance ]
  %source.address = ptrtoint ptr %source to i64
  %room = xor i64 %source.address, -1
  %fits = icmp ult i64 %y, %room
  br i1 %fits, label %advance, label %trap
advance:
  %y.next = add nuw nsw i64 %y, 1
  %source.next = getelementptr nusw nuw i8, ptr %source, i64 %y.next
  %last = icmp eq i64 %y.next, 32
  br i1 %last, label %round.end, label %row
round.end:
  br label %round
trap:
  call void @llvm.ubsantrap(i8 0)
  unreachable
}

declare void @llvm.ubsantrap(i8 immarg)
