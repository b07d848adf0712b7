; LLVM 22 calls each value that is checked here as divergent uniform. exit-phi-constants.ll has one more such case.
; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; Going from the inner loop straight into another loop leaves the outer one too.
; CHECK-LABEL: 'exit_into_sibling':
; CHECK:       BLOCK outer
; CHECK:       {{^ +}}%round = phi
; CHECK:       DIVERGENT: %seen = add i32 %round, 1
define amdgpu_kernel void @exit_into_sibling(i1 %again, i1 %stay) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %next, %inner ]
  %next = add i32 %round, 1
  br label %inner
inner:
  br i1 %again, label %test, label %outer
test:
  %mine = icmp eq i32 %round, %id
  br i1 %mine, label %sibling, label %inner
sibling:
  %seen = add i32 %round, 1
  br i1 %stay, label %sibling, label %done
done:
  ret void
}

; The header sends some lanes round again, and the others on to a uniform exit.
; CHECK-LABEL: 'header_skips_the_exit':
; CHECK:       DIVERGENT: %last = add i32 %n, 0
define amdgpu_kernel void @header_skips_the_exit(i1 %stop) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %n = phi i32 [ 0, %entry ], [ %next, %head ], [ %next, %test ]
  %next = add i32 %n, 1
  %ready = icmp uge i32 %n, %id
  br i1 %ready, label %test, label %head
test:
  br i1 %stop, label %done, label %head
done:
  %last = add i32 %n, 0
  ret void
}

; CHECK-LABEL: 'no_source_of_its_own':
; CHECK:       {{^ +}}%same = call
; CHECK-NEXT:  DIVERGENT: %differs = call
define void @no_source_of_its_own(i32 inreg %scalar, i32 %vector) {
  %same = call i32 @pure(i32 %scalar)
  %differs = call i32 @pure(i32 %vector)
  ret void
}

declare i32 @pure(i32) nodivergencesource

; CHECK-LABEL: 'inactive_lanes':
; CHECK:       DIVERGENT: %filled = call
; CHECK-NEXT:  DIVERGENT: %swapped = call
define amdgpu_kernel void @inactive_lanes(i32 %x) {
  %filled = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %swapped = call i32 @llvm.amdgcn.permlane64.i32(i32 %x)
  ret void
}

; In x & (x << 6), lanes 64 and 65 give 0 and 64.
; CHECK-LABEL: 'masked_id':
; CHECK:       DIVERGENT: %by.lane = and
; CHECK:       {{^ +}}%by.wave = and
; CHECK-NEXT:  {{^ +}}%by.constant = and
; CHECK-NEXT:  DIVERGENT: %too.fine = and
define amdgpu_kernel void @masked_id(i32 %n) !reqd_work_group_size !{i32 256, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %lane.mask = shl i32 %id, 6
  %by.lane = and i32 %id, %lane.mask
  %wave.mask = shl i32 %n, 6
  %by.wave = and i32 %id, %wave.mask
  %by.constant = and i32 %id, -64
  %too.fine = and i32 %id, -32
  ret void
}

; CHECK-LABEL: 'masked_loads':
; CHECK:       DIVERGENT: %own = call
; CHECK-NEXT:  {{^ +}}%common = call
define amdgpu_kernel void @masked_loads(ptr addrspace(5) %stack, ptr addrspace(1) %heap, <2 x i1> %mask) {
  %own = call <2 x i32> @llvm.masked.load.v2i32.p5(ptr addrspace(5) align 4 %stack, <2 x i1> %mask, <2 x i32> poison)
  %common = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) align 4 %heap, <2 x i1> %mask, <2 x i32> poison)
  ret void
}
