; Each lane offers 100 plus its number, so a result names the lane that it came from.
target triple = "amdgcn-amd-amdhsa"

; RUN: lithe run --wave=64 --entry=pull %s lane | FileCheck %s --check-prefix=PULL
; PULL: lane 0: i32 101{{$}}
; PULL: lane 31: i32 132{{$}}
; PULL: lane 63: i32 100{{$}}
define i32 @pull(i32 %id) {
  %v = add i32 %id, 100
  %next = add i32 %id, 1
  %address = shl i32 %next, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; gfx10 and gfx11 permute each half of a wave of 64 by itself.
; RUN: lithe run --wave=64 --entry=halves %s lane | FileCheck %s --check-prefix=HALVES
; HALVES: lane 31: i32 100{{$}}
; HALVES: lane 63: i32 132{{$}}
define i32 @halves(i32 %id) "target-cpu"="gfx1100" {
  %v = add i32 %id, 100
  %next = add i32 %id, 1
  %address = shl i32 %next, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %v)
  ret i32 %r
}

; Two lanes write to each of the first 32, and none to the rest.
; RUN: lithe run --wave=64 --entry=push %s lane | FileCheck %s --check-prefix=PUSH
; PUSH: lane 0: i32 101{{$}}
; PUSH: lane 31: i32 163{{$}}
; PUSH: lane 32: i32 0{{$}}
define i32 @push(i32 %id) {
  %v = add i32 %id, 100
  %half = lshr i32 %id, 1
  %address = shl i32 %half, 2
  %r = call i32 @llvm.amdgcn.ds.permute(i32 %address, i32 %v)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=swizzle_xor %s lane | FileCheck %s --check-prefix=SWIZZLE-XOR
; SWIZZLE-XOR: lane 0: i32 104{{$}}
; SWIZZLE-XOR: lane 37: i32 133{{$}}
define i32 @swizzle_xor(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 u0x101f)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=swizzle_quad %s lane | FileCheck %s --check-prefix=SWIZZLE-QUAD
; SWIZZLE-QUAD: lane 0: i32 103{{$}}
; SWIZZLE-QUAD: lane 6: i32 105{{$}}
define i32 @swizzle_quad(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 u0x801b)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=swizzle_left %s lane | FileCheck %s --check-prefix=SWIZZLE-LEFT
; SWIZZLE-LEFT: lane 0: i32 101{{$}}
; SWIZZLE-LEFT: lane 31: i32 100{{$}}
; SWIZZLE-LEFT: lane 63: i32 132{{$}}
define i32 @swizzle_left(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 u0xc020)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=swizzle_right %s lane | FileCheck %s --check-prefix=SWIZZLE-RIGHT
; SWIZZLE-RIGHT: lane 0: i32 131{{$}}
; SWIZZLE-RIGHT: lane 33: i32 132{{$}}
define i32 @swizzle_right(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 u0xc420)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=swizzle_fft %s lane | FileCheck %s --check-prefix=SWIZZLE-FFT
; SWIZZLE-FFT: lane 1: i32 116{{$}}
; SWIZZLE-FFT: lane 6: i32 112{{$}}
define i32 @swizzle_fft(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %v, i32 u0xe000)
  ret i32 %r
}

; A lane without a source keeps the old value, or with bound control gets 0.
; RUN: lithe run --wave=64 --entry=row_shr %s lane | FileCheck %s --check-prefix=ROW-SHR
; ROW-SHR: lane 1: i32 -1{{$}}
; ROW-SHR: lane 2: i32 100{{$}}
; ROW-SHR: lane 17: i32 -1{{$}}
; ROW-SHR: lane 18: i32 116{{$}}
define i32 @row_shr(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x112, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=row_shl %s lane | FileCheck %s --check-prefix=ROW-SHL
; ROW-SHL: lane 14: i32 115{{$}}
; ROW-SHL: lane 15: i32 0{{$}}
define i32 @row_shl(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x101, i32 15, i32 15, i1 true)
  ret i32 %r
}

; A lane in a row or a bank that is masked off keeps the old value in any case.
; RUN: lithe run --wave=64 --entry=masked %s lane | FileCheck %s --check-prefix=MASKED
; MASKED: lane 8: i32 -1{{$}}
; MASKED: lane 20: i32 -1{{$}}
; MASKED: lane 24: i32 127{{$}}
define i32 @masked(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x1b, i32 2, i32 4, i1 true)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=row_ror %s lane | FileCheck %s --check-prefix=ROW-ROR
; ROW-ROR: lane 16: i32 131{{$}}
; ROW-ROR: lane 17: i32 116{{$}}
define i32 @row_ror(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x121, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=wave_shl %s lane | FileCheck %s --check-prefix=WAVE-SHL
; WAVE-SHL: lane 15: i32 116{{$}}
; WAVE-SHL: lane 63: i32 -1{{$}}
define i32 @wave_shl(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x130, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=wave_rol %s lane | FileCheck %s --check-prefix=WAVE-ROL
; WAVE-ROL: lane 63: i32 100{{$}}
define i32 @wave_rol(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x134, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=wave_shr %s lane | FileCheck %s --check-prefix=WAVE-SHR
; WAVE-SHR: lane 0: i32 -1{{$}}
; WAVE-SHR: lane 16: i32 115{{$}}
define i32 @wave_shr(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x138, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=wave_ror %s lane | FileCheck %s --check-prefix=WAVE-ROR
; WAVE-ROR: lane 0: i32 163{{$}}
define i32 @wave_ror(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x13c, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=mirror %s lane | FileCheck %s --check-prefix=MIRROR
; MIRROR: lane 17: i32 130{{$}}
define i32 @mirror(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x140, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=half_mirror %s lane | FileCheck %s --check-prefix=HALF-MIRROR
; HALF-MIRROR: lane 17: i32 122{{$}}
define i32 @half_mirror(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x141, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=bcast15 %s lane | FileCheck %s --check-prefix=BCAST15
; BCAST15: lane 16: i32 115{{$}}
; BCAST15: lane 50: i32 147{{$}}
define i32 @bcast15(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x142, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=bcast31 %s lane | FileCheck %s --check-prefix=BCAST31
; BCAST31: lane 32: i32 131{{$}}
; BCAST31: lane 63: i32 131{{$}}
define i32 @bcast31(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x143, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=share %s lane | FileCheck %s --check-prefix=SHARE
; SHARE: lane 40: i32 135{{$}}
define i32 @share(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x153, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=xmask %s lane | FileCheck %s --check-prefix=XMASK
; XMASK: lane 17: i32 120{{$}}
define i32 @xmask(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %v, i32 u0x165, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=move %s lane | FileCheck %s --check-prefix=MOVE
; MOVE: lane 0: i32 0{{$}}
; MOVE: lane 1: i32 100{{$}}
define i32 @move(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %v, i32 u0x111, i32 15, i32 15, i1 true)
  ret i32 %r
}

; RUN: lithe run --wave=32 --entry=dpp8 %s lane | FileCheck %s --check-prefix=DPP8
; DPP8: lane 8: i32 115{{$}}
; DPP8: lane 9: i32 110{{$}}
define i32 @dpp8(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %v, i32 23)
  ret i32 %r
}

; RUN: lithe run --wave=32 --entry=permlane16 %s lane | FileCheck %s --check-prefix=PERMLANE16
; PERMLANE16: lane 1: i32 105{{$}}
; PERMLANE16: lane 24: i32 119{{$}}
define i32 @permlane16(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.permlane16.i32(i32 -1, i32 %v, i32 u0x50, i32 3, i1 false, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=32 --entry=permlanex16 %s lane | FileCheck %s --check-prefix=PERMLANEX16
; PERMLANEX16: lane 1: i32 121{{$}}
; PERMLANEX16: lane 24: i32 103{{$}}
define i32 @permlanex16(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.permlanex16.i32(i32 -1, i32 %v, i32 u0x50, i32 3, i1 true, i1 false)
  ret i32 %r
}

; RUN: lithe run --wave=32 --entry=variable %s lane | FileCheck %s --check-prefix=VARIABLE
; VARIABLE: lane 2: i32 118{{$}}
define i32 @variable(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.permlanex16.var(i32 -1, i32 %v, i32 %id, i1 false, i1 true)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=permlane64 %s lane | FileCheck %s --check-prefix=PERMLANE64
; PERMLANE64: lane 1: i32 133{{$}}
; PERMLANE64: lane 33: i32 101{{$}}
define i32 @permlane64(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.permlane64.i32(i32 %v)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=swap %s lane | FileCheck %s --check-prefix=SWAP
; SWAP: lane 1: { i32, i32 } {1, 33}{{$}}
; SWAP: lane 33: { i32, i32 } {101, 133}{{$}}
define { i32, i32 } @swap(i32 %id) {
  %v = add i32 %id, 100
  %r = call { i32, i32 } @llvm.amdgcn.permlane32.swap(i32 %id, i32 %v, i1 false, i1 false)
  ret { i32, i32 } %r
}

; RUN: lithe run --wave=64 --entry=shuffle %s lane | FileCheck %s --check-prefix=SHUFFLE
; SHUFFLE: lane 0: i32 36{{$}}
; SHUFFLE: lane 30: i32 2{{$}}
define i32 @shuffle(i32 %id) {
  %v = add i32 %id, 100
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %id, i32 %v)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=sum %s lane | FileCheck %s --check-prefix=SUM
; SUM: lane 5: i32 2016{{$}}
define i32 @sum(i32 %id) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %id, i32 0)
  ret i32 %r
}

; RUN: lithe run --wave=32 --entry=difference %s lane | FileCheck %s --check-prefix=DIFFERENCE
; DIFFERENCE: lane 5: i32 -496{{$}}
define i32 @difference(i32 %id) {
  %r = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 %id, i32 0)
  ret i32 %r
}

; RUN: lithe run --wave=64 --entry=below %s lane | FileCheck %s --check-prefix=BELOW
; BELOW: lane 9: i64 7{{$}}
define i64 @below(i32 %id) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %id, i32 3, i32 36)
  ret i64 %r
}

; RUN: lithe run --wave=64 --entry=less %s lane | FileCheck %s --check-prefix=LESS
; LESS: lane 9: i64 3{{$}}
define i64 @less(i32 %id) {
  %x = sitofp i32 %id to float
  %r = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float 2.0, i32 4)
  ret i64 %r
}

; RUN: not lithe run --wave=64 --entry=reserved %s 2>&1 | FileCheck %s --check-prefix=RESERVED
; RESERVED: not supported: the DPP control 0x131
define i32 @reserved() {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 0, i32 u0x131, i32 15, i32 15, i1 false)
  ret i32 %r
}
