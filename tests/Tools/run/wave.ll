target triple = "amdgcn-amd-amdhsa"

; Lanes that take different arms meet again after them.
; RUN: lithe run --wave=64 --check-uniformity --entry=diamond %s | FileCheck %s --check-prefix=DIAMOND
; DIAMOND:      lane 0: [3 x i64] [7, -1, 0]
; DIAMOND:      lane 2: [3 x i64] [7, -1, 2]
; DIAMOND-NEXT: lane 3: [3 x i64] [3, -1, 3]
; DIAMOND:      lane 63: [3 x i64] [3, -1, 63]
define [3 x i64] @diamond() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %low = icmp ult i32 %id, 3
  br i1 %low, label %few, label %many
few:
  %voters = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %join
many:
  %leader = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %wide)
  br label %join
join:
  %arm = phi i64 [ %voters, %few ], [ %leader, %many ]
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %below = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %rank = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %below)
  %rank.wide = zext i32 %rank to i64
  %a = insertvalue [3 x i64] poison, i64 %arm, 0
  %b = insertvalue [3 x i64] %a, i64 %all, 1
  %c = insertvalue [3 x i64] %b, i64 %rank.wide, 2
  ret [3 x i64] %c
}

; Each lane leaves in its own iteration. The final mask switches all of them on again.
; RUN: lithe run --wave=32 --check-uniformity --entry=staggered %s true | FileCheck %s --check-prefix=LOOP
; LOOP:      lane 0: <2 x i32> <0, -1>
; LOOP-NEXT: lane 1: <2 x i32> <1, -1>
; LOOP:      lane 31: <2 x i32> <31, -1>
; RUN: not lithe run --wave=32 --entry=staggered %s false 2>&1 | FileCheck %s --check-prefix=LOST
; LOST: lanes 0xffffffff are still switched off when the function returns
define amdgpu_gfx <2 x i32> @staggered(i1 inreg %restore) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %left = phi i32 [ 0, %entry ], [ %leaving, %flow ]
  %count = phi i32 [ 0, %entry ], [ %next, %flow ]
  %stays = icmp ne i32 %count, %id
  %if = call { i1, i32 } @llvm.amdgcn.if.i32(i1 %stays)
  %taken = extractvalue { i1, i32 } %if, 0
  %skipped = extractvalue { i1, i32 } %if, 1
  br i1 %taken, label %body, label %flow
body:
  %stepped = add i32 %count, 1
  br label %flow
flow:
  %next = phi i32 [ %stepped, %body ], [ poison, %loop ]
  %done = phi i1 [ false, %body ], [ true, %loop ]
  call void @llvm.amdgcn.end.cf.i32(i32 %skipped)
  %leaving = call i32 @llvm.amdgcn.if.break.i32(i1 %done, i32 %left)
  %finished = call i1 @llvm.amdgcn.loop.i32(i32 %leaving)
  br i1 %finished, label %exit, label %loop
exit:
  %mask = phi i32 [ %leaving, %flow ]
  %restored = select i1 %restore, i32 %mask, i32 0
  call void @llvm.amdgcn.end.cf.i32(i32 %restored)
  %active = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %first = insertelement <2 x i32> poison, i32 %count, i32 0
  %both = insertelement <2 x i32> %first, i32 %active, i32 1
  ret <2 x i32> %both
}

; RUN: lithe run --wave=32 --check-uniformity --entry=two_arms %s | FileCheck %s --check-prefix=ELSE
; ELSE:      lane 3: i32 15
; ELSE-NEXT: lane 4: i32 -16
define i32 @two_arms() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 4
  %if = call { i1, i32 } @llvm.amdgcn.if.i32(i1 %low)
  %taken = extractvalue { i1, i32 } %if, 0
  %others = extractvalue { i1, i32 } %if, 1
  br i1 %taken, label %then, label %flow
then:
  %then.lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br label %flow
flow:
  %partial = phi i32 [ %then.lanes, %then ], [ poison, %entry ]
  %else = call { i1, i32 } @llvm.amdgcn.else.i32.i32(i32 %others)
  %rest = extractvalue { i1, i32 } %else, 0
  %finished = extractvalue { i1, i32 } %else, 1
  br i1 %rest, label %otherwise, label %join
otherwise:
  %else.lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br label %join
join:
  %lanes = phi i32 [ %partial, %flow ], [ %else.lanes, %otherwise ]
  call void @llvm.amdgcn.end.cf.i32(i32 %finished)
  ret i32 %lanes
}

; A private variable has one address and a value for each lane.
; RUN: lithe run --wave=32 --check-uniformity --entry=private_slot %s lane | FileCheck %s --check-prefix=PRIVATE
; PRIVATE:      lane 0: i32 0
; PRIVATE-NEXT: lane 1: i32 1
define i32 @private_slot(i32 %id) {
  %slot = alloca i32, addrspace(5)
  %address = ptrtoint ptr addrspace(5) %slot to i32
  %again = inttoptr i32 %address to ptr addrspace(5)
  store i32 %id, ptr addrspace(5) %again
  %value = load i32, ptr addrspace(5) %slot
  ret i32 %value
}

; An inreg parameter is uniform by promise, and this caller breaks it.
; RUN: not lithe run --wave=32 --check-uniformity --entry=liar %s lane 2>&1 | FileCheck %s --check-prefix=LIAR
; LIAR:      error: the analysis calls this value uniform, but it is 0 in lane 0 and 2 in lane 1
; LIAR-NEXT: in @trusting
; LIAR-NEXT: %twice = shl i32 %x, 1
define amdgpu_gfx i32 @trusting(i32 inreg %x) {
  %twice = shl i32 %x, 1
  ret i32 %twice
}

define i32 @liar(i32 %id) {
  %r = call amdgpu_gfx i32 @trusting(i32 inreg %id)
  ret i32 %r
}
