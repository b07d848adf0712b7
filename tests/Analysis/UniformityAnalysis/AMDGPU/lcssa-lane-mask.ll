; LLVM issue 206435. A lane mask is the wave's own record of who has left a loop, so the phi that carries it out is
; uniform. LLVM called it divergent, and its back end then failed. A ballot and a counter do differ after the loop.
;
; RUN: opt -mtriple=amdgcn-amd-amdpal -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; RUN: opt -mtriple=amdgcn-amd-amdpal -passes='lcssa,print<uniformity>' -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,LCSSA

; CHECK-LABEL: for function 'by_hand':
; CHECK-NEXT:  CYCLES WITH DIVERGENT EXIT:
; CHECK-NOT:   TEMPORAL DIVERGENCE LIST
; CHECK:       BLOCK after
; CHECK-NEXT:  DEFINITIONS
; CHECK-NEXT:  {{^ +}}%left.out = phi i32 [ %left.now, %flow ]
; CHECK-NEXT:  {{^ +}}call void @llvm.amdgcn.end.cf.i32(i32 %left.out)
define amdgpu_cs void @by_hand() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %left = phi i32 [ %left.now, %flow ], [ 0, %entry ]
  %n = phi i32 [ 0, %entry ], [ %n.next, %flow ]
  %busy = icmp ne i32 %id, %n
  %split = call { i1, i32 } @llvm.amdgcn.if.i32(i1 %busy)
  %enter = extractvalue { i1, i32 } %split, 0
  %waiting = extractvalue { i1, i32 } %split, 1
  br i1 %enter, label %work, label %flow
work:
  %n.up = add i32 %n, 1
  %small = icmp ult i32 %n, 100
  br label %flow
flow:
  %n.next = phi i32 [ %n.up, %work ], [ poison, %head ]
  %leave = phi i1 [ %small, %work ], [ true, %head ]
  call void @llvm.amdgcn.end.cf.i32(i32 %waiting)
  %left.now = call i32 @llvm.amdgcn.if.break.i32(i1 %leave, i32 %left)
  %all.left = call i1 @llvm.amdgcn.loop.i32(i32 %left.now)
  br i1 %all.left, label %after, label %head
after:
  %left.out = phi i32 [ %left.now, %flow ]
  call void @llvm.amdgcn.end.cf.i32(i32 %left.out)
  ret void
}

; CHECK-LABEL: for function 'through_two_loops':
; CHECK-NOT:   TEMPORAL DIVERGENCE LIST
; CHECK:       BLOCK between
; LCSSA:       {{^ +}}[[ONCE:%inner.now.lcssa]] = phi i32 [ %inner.now, %inner ]
; CHECK:       BLOCK after
; LCSSA-DAG:   {{^ +}}%inner.now.lcssa.lcssa = phi i32 [ [[ONCE]], %between ]
; LCSSA-DAG:   {{^ +}}%outer.now.lcssa = phi i32 [ %outer.now, %between ]
; CHECK:       {{^ +}}call void @llvm.amdgcn.end.cf.i32(i32 %outer.now
; CHECK-NEXT:  {{^ +}}%count = call i32 @llvm.ctpop.i32(i32 %inner.now
define amdgpu_cs i32 @through_two_loops(i1 %stop.inner, i1 %stop.outer) {
entry:
  br label %outer
outer:
  %outer.left = phi i32 [ 0, %entry ], [ %outer.now, %between ]
  br label %inner
inner:
  %inner.left = phi i32 [ 0, %outer ], [ %inner.now, %inner ]
  %inner.now = call i32 @llvm.amdgcn.if.break.i32(i1 %stop.inner, i32 %inner.left)
  %inner.done = call i1 @llvm.amdgcn.loop.i32(i32 %inner.now)
  br i1 %inner.done, label %between, label %inner
between:
  call void @llvm.amdgcn.end.cf.i32(i32 %inner.now)
  %outer.now = call i32 @llvm.amdgcn.if.break.i32(i1 %stop.outer, i32 %outer.left)
  %outer.done = call i1 @llvm.amdgcn.loop.i32(i32 %outer.now)
  br i1 %outer.done, label %after, label %outer
after:
  call void @llvm.amdgcn.end.cf.i32(i32 %outer.now)
  %count = call i32 @llvm.ctpop.i32(i32 %inner.now)
  ret i32 %count
}

; CHECK-LABEL: for function 'not_lane_masks':
; CHECK:       TEMPORAL DIVERGENCE LIST:
; CHECK-DAG:   Used by : %votes.out = phi
; CHECK-DAG:   Used by : %n.out = phi
; CHECK:       BLOCK loop
; CHECK:       {{^ +}}%n = phi
; CHECK:       {{^ +}}%votes = call
; CHECK:       BLOCK after
; CHECK:       DIVERGENT: %votes.out = phi
; CHECK-NEXT:  DIVERGENT: %n.out = phi
define amdgpu_cs i32 @not_lane_masks(i32 %limit) {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %n.next, %loop ]
  %n.next = add i32 %n, 1
  %stop = icmp uge i32 %n, %limit
  %votes = call i32 @llvm.amdgcn.ballot.i32(i1 %stop)
  br i1 %stop, label %after, label %loop
after:
  %votes.out = phi i32 [ %votes, %loop ]
  %n.out = phi i32 [ %n, %loop ]
  %sum = add i32 %votes.out, %n.out
  ret i32 %sum
}

; Which of two masks arrives depends on the lane.
; CHECK-LABEL: for function 'two_masks':
; CHECK:       DIVERGENT: %either = phi
define amdgpu_cs i32 @two_masks(i1 %which) {
entry:
  %one = call i32 @llvm.amdgcn.if.break.i32(i1 %which, i32 0)
  %two = call i32 @llvm.amdgcn.if.break.i32(i1 true, i32 0)
  br i1 %which, label %side, label %join
side:
  br label %join
join:
  %either = phi i32 [ %one, %entry ], [ %two, %side ]
  ret i32 %either
}
