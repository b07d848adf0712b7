; Intrinsics and module flags of older releases. Text and bitcode go through the same upgrades.
; RUN: opt -S < %s | FileCheck %s

; CHECK-LABEL: @arguments(
; CHECK-NEXT:    %size = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true, i1 false, i1 false)
; CHECK-NEXT:    call void @llvm.var.annotation.p0.p0(ptr %p, ptr %p, ptr %p, i32 1, ptr null)
; CHECK-NEXT:    call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 8, i1 false)
; CHECK-NEXT:    call void @llvm.masked.store.v2i8.p0(<2 x i8> zeroinitializer, ptr align 2 %p, <2 x i1> %m)
; CHECK-NEXT:    ret void
define void @arguments(ptr %p, <2 x i1> %m) {
  %size = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true)
  call void @llvm.var.annotation(ptr %p, ptr %p, ptr %p, i32 1)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i32 4, i1 false)
  call void @llvm.masked.store.v2i8.p0(<2 x i8> zeroinitializer, ptr %p, i32 2, <2 x i1> %m)
  call void @llvm.stackprotectorcheck(ptr %p)
  ret void
}

; CHECK-LABEL: @names(
; CHECK-NEXT:    @llvm.vector.reverse.v2i8(
; CHECK-NEXT:    @llvm.stepvector.v2i8(
; CHECK-NEXT:    @llvm.launder.invariant.group.p0(
; CHECK-NEXT:    @llvm.get.rounding(
; CHECK-NEXT:    @llvm.ldexp.f32.i32(
define void @names(ptr %p, <2 x i8> %v) {
  %reversed = call <2 x i8> @llvm.experimental.vector.reverse.v2i8(<2 x i8> %v)
  %steps = call <2 x i8> @llvm.experimental.stepvector.v2i8()
  %laundered = call ptr @llvm.invariant.group.barrier.p0(ptr %p)
  %mode = call i32 @llvm.flt.rounds()
  %scaled = call float @llvm.amdgcn.ldexp.f32(float 1.0, i32 %mode)
  ret void
}

; CHECK-LABEL: @atomics(
; CHECK-NEXT:    atomicrmw volatile udec_wrap ptr %flat, i32 1 syncscope("agent") acquire, align 4, !noalias.addrspace
; CHECK-NEXT:    atomicrmw fadd ptr %flat, {{.*}} seq_cst, {{.*}} !amdgpu.ignore.denormal.mode
; CHECK-NEXT:    atomicrmw fmin ptr addrspace(3) %local, {{.*}} seq_cst, align 4{{$}}
; CHECK-NEXT:    bitcast <2 x i16> zeroinitializer to <2 x bfloat>
; CHECK-NEXT:    atomicrmw fadd ptr addrspace(3) %local, <2 x bfloat>
; CHECK-NEXT:    to <2 x i16>
define void @atomics(ptr %flat, ptr addrspace(3) %local) {
  %a = call i32 @llvm.amdgcn.atomic.dec.i32.p0(ptr %flat, i32 1, i32 4, i32 0, i1 true)
  %b = call float @llvm.amdgcn.flat.atomic.fadd.f32.p0.f32(ptr %flat, float 1.0)
  %c = call float @llvm.amdgcn.ds.fmin.f32(ptr addrspace(3) %local, float 1.0, i32 0, i32 0, i1 false)
  %d = call <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3) %local, <2 x i16> zeroinitializer)
  ret void
}

; CHECK-LABEL: @lifetime(
; CHECK-NEXT:    %pair = alloca
; CHECK-NEXT:    %first = getelementptr
; CHECK-NEXT:    call void @llvm.lifetime.start.p0(ptr %pair)
define void @lifetime() {
  %pair = alloca [2 x i8]
  %first = getelementptr [2 x i8], ptr %pair, i64 0, i64 0
  call void @llvm.lifetime.start.p0(i64 2, ptr %first)
  ret void
}

; CHECK-LABEL: @debug(
; CHECK-NEXT:    #dbg_value(ptr %p, !{{[0-9]+}}, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 8),
; CHECK-NEXT:    #dbg_value(i8 1, !{{[0-9]+}}, !DIExpression(),
; CHECK-NEXT:    #dbg_label(
define void @debug(ptr %p) !dbg !3 {
  call void @llvm.dbg.addr(metadata ptr %p, metadata !4, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !5
  call void @llvm.dbg.value(metadata i8 1, i64 0, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.label(metadata !DILabel(scope: !3, name: "l", file: !2, line: 1)), !dbg !5
  ret void
}

declare i64 @llvm.objectsize.i64.p0(ptr, i1)
declare void @llvm.var.annotation(ptr, ptr, ptr, i32)
declare void @llvm.stackprotectorcheck(ptr)
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.module.flags = !{!0, !6, !7, !8, !9}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "debug", unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
; CHECK:      !{i32 7, !"PIE Level", i32 2}
; CHECK-NEXT: !"amdhsa_code_object_version", i32 500}
; CHECK:      !"__DATA,__objc_imageinfo"}
; CHECK-NEXT: !{i32 4, !"Objective-C Class Properties", i32 0}
!6 = !{i32 1, !"PIE Level", i32 2}
!7 = !{i32 1, !"amdgpu_code_object_version", i32 500}
!8 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!9 = !{i32 1, !"Objective-C Image Info Section", !"__DATA, __objc_imageinfo"}
