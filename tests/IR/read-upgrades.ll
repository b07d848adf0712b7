; Calls, tags and flags as older releases wrote them.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

%pair = type { i8, i1 }

define void @f(ptr %p, ptr addrspace(1) %global, <2 x i8> %v, <2 x i1> %mask) {
  %slot = alloca i32
  %cast = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %cast)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %p)
  %zeros = call i8 @llvm.ctlz.i8(i8 1)
  call void @llvm.memcpy.p0i8.p0i8.i32(i8* %p, i8* %cast, i32 4, i32 2, i1 false)
  %loaded = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 2, <2 x i1> %mask, <2 x i8> %v)
  %sum = call i8 @llvm.experimental.vector.reduce.add.v2i8(<2 x i8> %v)
  %spliced = call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
  %checked = call %pair @llvm.uadd.with.overflow.i8(i8 %sum, i8 %zeros)
  %old = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %global, i32 9, i32 2, i32 0, i1 true)
  store i8 0, ptr %p, !tbaa !1
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare i8 @llvm.ctlz.i8(i8)
declare void @llvm.memcpy.p0i8.p0i8.i32(i8*, i8*, i32, i32, i1)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
declare i8 @llvm.experimental.vector.reduce.add.v2i8(<2 x i8>)
declare <2 x i8> @llvm.vector.splice.v2i8(<2 x i8>, <2 x i8>, i32)
declare %pair @llvm.uadd.with.overflow.i8(i8, i8)
declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)

!llvm.module.flags = !{!2}
!0 = !{!"root"}
!1 = !{!"char", !0}
!2 = !{i32 7, !"PIC Level", i32 2}

; CHECK: %pair = type { i8, i1 }
; CHECK: define void @f(ptr %p, ptr addrspace(1) %global, <2 x i8> %v, <2 x i1> %mask) {
; CHECK-NEXT: %slot = alloca i32, align 4
; CHECK-NEXT: %cast = bitcast ptr %slot to ptr
; CHECK-NEXT: call void @llvm.lifetime.start.p0(ptr %slot)
; CHECK-NEXT: %zeros = call i8 @llvm.ctlz.i8(i8 1, i1 false)
; CHECK-NEXT: call void @llvm.memcpy.p0.p0.i32(ptr align 2 %p, ptr align 2 %cast, i32 4, i1 false)
; CHECK-NEXT: %loaded = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 2 %p, <2 x i1> %mask, <2 x i8> %v)
; CHECK-NEXT: %sum = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %v)
; CHECK-NEXT: %1 = call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> %v, <2 x i8> %v, i32 1)
; CHECK-NEXT: %2 = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %sum, i8 %zeros)
; CHECK-NEXT: %3 = extractvalue { i8, i1 } %2, 0
; CHECK-NEXT: %4 = insertvalue %pair poison, i8 %3, 0
; CHECK-NEXT: %5 = extractvalue { i8, i1 } %2, 1
; CHECK-NEXT: %6 = insertvalue %pair %4, i1 %5, 1
; CHECK-NEXT: %7 = atomicrmw volatile uinc_wrap ptr addrspace(1) %global, i32 9 syncscope("agent") monotonic, align 4, !amdgpu.no.fine.grained.memory !1
; CHECK-NEXT: store i8 0, ptr %p, align 1, !tbaa !2
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: declare void @llvm.lifetime.start.i64(i64)
; CHECK: ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
; CHECK-NEXT: declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
; CHECK: ; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare i8 @llvm.ctlz.i8(i8, i1 immarg) #1
; CHECK: ; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
; CHECK-NEXT: declare void @llvm.memcpy.p0.p0.i32(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i32, i1 immarg) #2
; CHECK: ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
; CHECK-NEXT: declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr captures(none), <2 x i1>, <2 x i8>) #3
; CHECK: ; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare i8 @llvm.vector.reduce.add.v2i8(<2 x i8>) #1
; CHECK: ; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8>, <2 x i8>, i32 immarg) #1
; CHECK: ; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8) #4
; CHECK: attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
; CHECK-NEXT: attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; CHECK-NEXT: attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
; CHECK-NEXT: attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
; CHECK-NEXT: attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
; CHECK: !llvm.module.flags = !{!0}
; CHECK: !0 = !{i32 8, !"PIC Level", i32 2}
; CHECK-NEXT: !1 = !{}
; CHECK-NEXT: !2 = !{!3, !3, i64 0}
; CHECK-NEXT: !3 = !{!"char", !4}
; CHECK-NEXT: !4 = !{!"root"}
