; A loop that lanes leave one by one, from plain control flow to register banks. The mask of the lanes that have left
; comes out of the loop through an LCSSA phi. It must stay in a scalar register, because end.cf takes no other.
; RUN: opt -mcpu=gfx1100 -passes='structurizecfg,si-annotate-control-flow,lcssa,print<amdgpu-regbankselect>,amdgpu-regbanklegalize' \
; RUN:   -S %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=BANKS
; RUN: FileCheck %s --check-prefix=LEGAL --implicit-check-not=readfirstlane < %t.ll
; RUN: lithe run --wave=32 --check-uniformity %t.ll | FileCheck %s --check-prefix=WAVE

; BANKS:      Register banks for function 'search':
; BANKS:        VGPR: %id = call i32 @llvm.amdgcn.workitem.id.x()
; BANKS:      BLOCK %loop
; BANKS-DAG:    SGPR: %phi.broken = phi i32
; BANKS-DAG:    SGPR: %count = phi i32
; BANKS:        VCC:  %{{.*}} = icmp
; BANKS:        VCC:  %{{.*}} = call { i1, i32 } @llvm.amdgcn.if.i32(
; BANKS:        SGPR: [[MASK:%[0-9]+]] = call i32 @llvm.amdgcn.if.break.i32(
; BANKS:      BLOCK %exit
; BANKS-DAG:    SGPR: %.lcssa = phi i32 [ [[MASK]], %Flow ]
; BANKS-DAG:    VGPR: %count.lcssa = phi i32 [ %count, %Flow ]

; LEGAL:      exit:
; LEGAL:        call void @llvm.amdgcn.end.cf.i32(i32 %.lcssa)

; All lanes are back after the loop.
; WAVE:      lane 0: <2 x i32> <0, -1>
; WAVE-NEXT: lane 1: <2 x i32> <1, -1>
; WAVE:      lane 31: <2 x i32> <20, -1>

; The twin has the counter in the mask's place. That is uniform in the loop too, but each lane leaves with its own.
; RUN: sed 's/end.cf.i32(i32 %%.lcssa)/end.cf.i32(i32 %%count.lcssa)/' %t.ll > %t.twin.ll
; RUN: not opt -passes=amdgpu-regbanklegalize -disable-output %t.twin.ll 2>&1 | FileCheck %s --check-prefix=TWIN
; RUN: not lithe run --wave=32 %t.twin.ll 2>&1 | FileCheck %s --check-prefix=LOST
; TWIN:      the lane mask %count.lcssa must be in an SGPR, but is in a VGPR
; TWIN-NEXT:   in block %exit:
; TWIN-NEXT:     call void @llvm.amdgcn.end.cf.i32(i32 %count.lcssa)
; TWIN-NEXT:   it is divergent because
; TWIN-NEXT:     %count.lcssa uses %count after the cycle at %loop, which lanes leave at different times
; TWIN:          is a source of divergence
; LOST: lanes 0xffffffff are still switched off when the function returns

target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx <2 x i32> @search() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %body ]
  %missed = icmp ne i32 %count, %id
  br i1 %missed, label %body, label %exit
body:
  %next = add i32 %count, 1
  %more = icmp ult i32 %count, 20
  br i1 %more, label %loop, label %exit
exit:
  %active = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %first = insertelement <2 x i32> poison, i32 %count, i32 0
  %both = insertelement <2 x i32> %first, i32 %active, i32 1
  ret <2 x i32> %both
}
