; Intrinsics get their mangled names and attributes, and need no declaration.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

define i8 @f(ptr %p, i8 %x, <2 x i8> %v) {
  %max = call i8 @llvm.umax(i8 %x, i8 1)
  %wide = call <2 x i8> @llvm.umax(<2 x i8> %v, <2 x i8> %v)
  %count = call i8 @llvm.ctpop.i8(i8 %max)
  call void @llvm.memset.p0i8.i64(i8* %p, i8 0, i64 4, i1 false)
  ret i8 %count
}

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare i8 @llvm.ctpop.i8(i8) cold

; CHECK: define i8 @f(ptr %p, i8 %x, <2 x i8> %v) {
; CHECK-NEXT: %max = call i8 @llvm.umax.i8(i8 %x, i8 1)
; CHECK-NEXT: %wide = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %v, <2 x i8> %v)
; CHECK-NEXT: %count = call i8 @llvm.ctpop.i8(i8 %max)
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)
; CHECK-NEXT: ret i8 %count
; CHECK-NEXT: }
; CHECK: ; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare i8 @llvm.ctpop.i8(i8) #0
; CHECK: ; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare <2 x i8> @llvm.umax.v2i8(<2 x i8>, <2 x i8>) #0
; CHECK: ; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
; CHECK-NEXT: declare i8 @llvm.umax.i8(i8, i8) #0
; CHECK: ; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
; CHECK-NEXT: declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
; CHECK: attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
; CHECK-NEXT: attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
