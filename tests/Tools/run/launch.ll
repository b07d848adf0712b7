target triple = "amdgcn-amd-amdhsa"

; x varies fastest in a work-group. Each work-item writes its group and its ids as decimal digits.
; RUN: lithe run --grid=2,1,2 --block=2,2 --entry=ids %s 'i32:0*16' | FileCheck %s --check-prefix=IDS
; IDS: %out = [0, 1, 10, 11, 100, 101, 110, 111, 1000, 1001, 1010, 1011, 1100, 1101, 1110, 1111]
define amdgpu_kernel void @ids(ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %gx = call i32 @llvm.amdgcn.workgroup.id.x()
  %gz = call i32 @llvm.amdgcn.workgroup.id.z()
  %place = getelementptr [2 x [2 x [2 x i32]]], ptr addrspace(1) %out, i32 %gz, i32 %gx, i32 %y, i32 %x
  %tens = mul i32 %y, 10
  %hundreds = mul i32 %gx, 100
  %thousands = mul i32 %gz, 1000
  %low = add i32 %x, %tens
  %high = add i32 %hundreds, %thousands
  %all = add i32 %low, %high
  store i32 %all, ptr addrspace(1) %place
  ret void
}

; The packet has the dimensions, the group size and the grid. The implicit arguments have the full groups, their size
; and the remainder.
; RUN: lithe run --global-size=10,6 --block=4x3 --entry=sizes %s 'i16:0*11' 'i16:0*12' | FileCheck %s --check-prefix=SIZES
; SIZES:      %packet = [2, 4, 3, 1, undef, 10, 0, 6, 0, 1, 0]
; SIZES-NEXT: %hidden = [2, 0, 2, 0, 1, 0, 4, 3, 1, 2, 0, 0]
define amdgpu_kernel void @sizes(ptr addrspace(1) %packet, ptr addrspace(1) %hidden) {
  %dispatch = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %setup = getelementptr i8, ptr addrspace(4) %dispatch, i64 2
  call void @llvm.memcpy.p1.p4.i64(ptr addrspace(1) %packet, ptr addrspace(4) %setup, i64 22, i1 false)
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  call void @llvm.memcpy.p1.p4.i64(ptr addrspace(1) %hidden, ptr addrspace(4) %implicit, i64 24, i1 false)
  ret void
}

; The last work-group is partial, and the arguments can be read from memory too.
; RUN: lithe run --global-size=70 --block=64 --entry=count %s 3 'i32:0' | FileCheck %s --check-prefix=COUNT
; RUN: lithe run --grid=2 --block=35 --wave=32 --check-uniformity --entry=count %s 3 'i32:0' | FileCheck %s --check-prefix=COUNT
; COUNT: %total = [210]
define amdgpu_kernel void @count(i32 %step, ptr addrspace(1) %total) {
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  %first = load i32, ptr addrspace(4) %segment
  %second = getelementptr i8, ptr addrspace(4) %segment, i64 8
  %place = load ptr addrspace(1), ptr addrspace(4) %second
  atomicrmw add ptr addrspace(1) %place, i32 %first monotonic
  ret void
}

; Each work-group has its own local memory, which starts undefined.
; RUN: lithe run --grid=2 --block=1 --entry=fresh %s 'i32:5,5' | FileCheck %s --check-prefix=FRESH
; FRESH: %out = [undef, undef]
@cell = internal addrspace(3) global i32 undef
define amdgpu_kernel void @fresh(ptr addrspace(1) %out) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %group
  %old = load i32, ptr addrspace(3) @cell
  store i32 %old, ptr addrspace(1) %place
  store i32 7, ptr addrspace(3) @cell
  ret void
}

; Arrays without a length all start at the same place, and the launch gives their size.
; RUN: lithe run --local-memory=4 --entry=dynamic %s 'i32:0,0,0' | FileCheck %s --check-prefix=DYNAMIC
; RUN: not lithe run --grid=1 --entry=dynamic %s 'i32:0,0,0' 2>&1 | FileCheck %s --check-prefix=NO-ROOM
; DYNAMIC: %out = [9, 1, 0]
; NO-ROOM: is out of bounds: the object has 0 bytes
@words = external addrspace(3) global [0 x i32]
@floats = external addrspace(3) global [0 x float]
define amdgpu_kernel void @dynamic(ptr addrspace(1) %out) !reqd_work_group_size !{i32 2, i32 1, i32 1} {
  store i32 9, ptr addrspace(3) @words
  call void @llvm.amdgcn.s.barrier()
  %same = load i32, ptr addrspace(3) @floats
  %shared = call i1 @llvm.amdgcn.is.shared(ptr addrspacecast (ptr addrspace(3) @words to ptr))
  %private = call i1 @llvm.amdgcn.is.private(ptr addrspacecast (ptr addrspace(3) @words to ptr))
  %is.shared = zext i1 %shared to i32
  %is.private = zext i1 %private to i32
  %a = insertvalue [3 x i32] poison, i32 %same, 0
  %b = insertvalue [3 x i32] %a, i32 %is.shared, 1
  %c = insertvalue [3 x i32] %b, i32 %is.private, 2
  store [3 x i32] %c, ptr addrspace(1) %out
  ret void
}

; A launch must keep what the kernel's attributes promise.
; RUN: not lithe run --block=3 --entry=dynamic %s 'i32:0' 2>&1 | FileCheck %s --check-prefix=REQUIRED
; RUN: not lithe run --block=128 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=FLAT
; RUN: not lithe run --block=8 --global-size=9 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=UNIFORM
; RUN: not lithe run --block=8 --grid=5 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=GROUPS
; RUN: not lithe run --block=8 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=WAIVED
; REQUIRED: undefined behaviour: @dynamic has !reqd_work_group_size of 2, but runs on 3 lanes
; FLAT:     @narrow has "amdgpu-flat-work-group-size"="1,64", but runs on 128 work-items in work-groups of 128
; UNIFORM:  @narrow has "uniform-work-group-size"="true", but runs on 9 work-items in work-groups of 8
; GROUPS:   @narrow has "amdgpu-max-num-workgroups", but
; WAIVED:   @llvm.amdgcn.workitem.id.y is called under "amdgpu-no-workitem-id-y"
define amdgpu_kernel void @narrow() "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size"="true"
    "amdgpu-max-num-workgroups"="4,1,1" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; The processor settles the size of a wave.
; RUN: lithe run --block=1 --entry=wave_size %s 'i32:0' | FileCheck %s --check-prefix=RDNA
; RUN: lithe run --block=1 --wave=64 --entry=wave_size %s 'i32:0' | FileCheck %s --check-prefix=WIDE
; RDNA: %out = [32]
; WIDE: %out = [64]
define amdgpu_kernel void @wave_size(ptr addrspace(1) %out) "target-cpu"="gfx1100" {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  store i32 %size, ptr addrspace(1) %out
  ret void
}

; RUN: not lithe run --block=2,0 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=BAD-SIZE
; RUN: not lithe run --block=1 --grid=1,1,1,1 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=BAD-SIZE
; RUN: not lithe run --block=64,32 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=LARGE
; RUN: not lithe run --block=64 --grid=2000000000 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=HUGE
; RUN: not lithe run --grid=2 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=NO-BLOCK
; RUN: not lithe run --grid=2 --global-size=2 --entry=narrow %s 2>&1 | FileCheck %s --check-prefix=BOTH
; RUN: not lithe run --block=1 --entry=not_a_kernel %s 2>&1 | FileCheck %s --check-prefix=RESULT
; RUN: not lithe run --block=1 --entry=ids %s 'i32:5..2' 2>&1 | FileCheck %s --check-prefix=RANGE
; BAD-SIZE: takes one to three positive numbers
; LARGE:    a work-group has at most 1024 work-items, not 64x32
; HUGE:     a launch has from 1 to 4294967295 work-items in each dimension
; NO-BLOCK: @narrow does not require a work-group size; give one with --block
; BOTH:     give either --grid or --global-size
; RESULT:   @not_a_kernel returns a value, so it is no kernel
; RANGE:    "5..2" is not a rising range
define i32 @not_a_kernel() {
  ret i32 0
}
