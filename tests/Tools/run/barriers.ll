target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [128 x i32] undef
@flag = internal addrspace(3) global i32 undef

; Each work-item reads what one of the other wave has written.
; RUN: lithe run --block=128 --entry=reverse %s 'i32:0..127' 1 | FileCheck %s --check-prefix=REVERSED
; REVERSED: %data = [127, 126, 125, {{.*}}, 2, 1, 0]
; RUN: not lithe run --block=128 --entry=reverse %s 'i32:0..127' 0 2>&1 | FileCheck %s --check-prefix=RACE
; RACE:      error: undefined behaviour: a data race on @tile+256: work-item 64 of work-group 0 writes what work-item 63 has read
; RACE-NEXT:   in @reverse, block %entry:
; RACE-NEXT:     store i32 %own, ptr addrspace(3) %slot
; RACE-NEXT:   and in @reverse, block %read:
; RACE-NEXT:     %mirrored = load i32, ptr addrspace(3) %other
; A barrier of the wave does not order it with another.
; RUN: not lithe run --block=128 --entry=reverse %s 'i32:0..127' 2 2>&1 | FileCheck %s --check-prefix=RACE
define amdgpu_kernel void @reverse(ptr addrspace(1) %data, i32 %how) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %own = load i32, ptr addrspace(1) %place
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %own, ptr addrspace(3) %slot
  call void @wait(i32 %how)
  br label %read
read:
  %opposite = sub i32 127, %id
  %other = getelementptr i32, ptr addrspace(3) @tile, i32 %opposite
  %mirrored = load i32, ptr addrspace(3) %other
  store i32 %mirrored, ptr addrspace(1) %place
  ret void
}

define void @wait(i32 %how) convergent {
  switch i32 %how, label %none [ i32 1, label %group  i32 2, label %wave ]
group:
  call void @llvm.amdgcn.s.barrier()
  ret void
wave:
  call void @llvm.amdgcn.wave.barrier()
  ret void
none:
  ret void
}

; Lanes of one wave race too, unless a barrier of the wave comes between, or both accesses are volatile.
; RUN: not lithe run --block=2 --entry=neighbours %s 'i32:0,0' 0 2>&1 | FileCheck %s --check-prefix=LANES
; RUN: lithe run --block=2 --entry=neighbours %s 'i32:0,0' 2 | FileCheck %s --check-prefix=SWAPPED
; RUN: sed 's/store i32 %%id/store volatile i32 %%id/; s/%%theirs = load/& volatile/' %s > %t.ll
; RUN: lithe run --block=2 --entry=neighbours %t.ll 'i32:0,0' 0 | FileCheck %s --check-prefix=SWAPPED
; LANES:   a data race on @tile+4: work-item 0 of work-group 0 reads what work-item 1 has written
; SWAPPED: %out = [1, 0]
define amdgpu_kernel void @neighbours(ptr addrspace(1) %out, i32 %how) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %id, ptr addrspace(3) %slot
  call void @wait(i32 %how)
  %next = xor i32 %id, 1
  %other = getelementptr i32, ptr addrspace(3) @tile, i32 %next
  %theirs = load i32, ptr addrspace(3) %other
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %theirs, ptr addrspace(1) %place
  ret void
}

; Writes of one value do not race.
; RUN: lithe run --block=2,2 --entry=raise %s 0
; RUN: not lithe run --block=2,2 --entry=raise %s 1 2>&1 | FileCheck %s --check-prefix=WRITES
; WRITES: work-item (0, 1) of work-group 0 writes what work-item (0, 0) has written
define amdgpu_kernel void @raise(i32 %mask) {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %value = and i32 %y, %mask
  store i32 %value, ptr addrspace(3) @flag
  ret void
}

; The first wave waits for the second, which hands it a value by release and acquire, or by fences.
; RUN: lithe run --block=65 --entry=handover %s 'i32:0' | FileCheck %s --check-prefix=HANDED
; RUN: sed 's/ release,/ monotonic,/; s/ acquire,/ monotonic,/' %s > %t.relaxed.ll
; RUN: not lithe run --block=65 --entry=handover %t.relaxed.ll 'i32:0' 2>&1 | FileCheck %s --check-prefix=RELAXED
; RUN: sed 's/^; fence/fence/' %t.relaxed.ll | lithe run --block=65 --entry=handover - 'i32:0' | FileCheck %s --check-prefix=HANDED
; HANDED:  %out = [42]
; RELAXED: a data race on @tile: work-item 0 of work-group 0 reads what work-item 64 has written
define amdgpu_kernel void @handover(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 0, ptr addrspace(3) @flag
  call void @llvm.amdgcn.s.barrier()
  switch i32 %id, label %done [ i32 0, label %spin  i32 64, label %give ]
spin:
  %ready = load atomic i32, ptr addrspace(3) @flag acquire, align 4
  %again = icmp eq i32 %ready, 0
  br i1 %again, label %spin, label %take
take:
; fence acquire
  %value = load i32, ptr addrspace(3) @tile
  store i32 %value, ptr addrspace(1) %out
  br label %done
give:
  store i32 42, ptr addrspace(3) @tile
; fence release
  store atomic i32 1, ptr addrspace(3) @flag release, align 4
  br label %done
done:
  ret void
}

; RUN: lithe run --block=64 --entry=split %s true
; RUN: not lithe run --block=128 --entry=split %s false 2>&1 | FileCheck %s --check-prefix=ENDS
; RUN: not lithe run --block=128 --entry=split %s true 2>&1 | FileCheck %s --check-prefix=ANOTHER
; ENDS:         wave 0 of work-group 0 waits at a barrier, but wave 1 ends without reaching it
; ENDS-NEXT:      in @split, block %low:
; ENDS-NEXT:        call void @llvm.amdgcn.s.barrier()
; ANOTHER:      wave 0 of work-group 0 waits at a barrier, but wave 1 waits at another
; ANOTHER-NEXT:   in @split, block %low:
; ANOTHER:        and in @split, block %second:
define amdgpu_kernel void @split(i1 %both) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp ult i32 %id, 64
  br i1 %first, label %low, label %high
low:
  call void @llvm.amdgcn.s.barrier()
  ret void
high:
  br i1 %both, label %second, label %done
second:
  call void @llvm.amdgcn.s.barrier()
  ret void
done:
  ret void
}
