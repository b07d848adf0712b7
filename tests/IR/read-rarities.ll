; Rare keywords, constants and operands. Each comes back as it is written, from text and from bitcode.
; RUN: split-file %s %t
; RUN: opt -S < %t/module.ll | diff %t/module.ll -
; RUN: opt < %t/module.ll | opt -S | diff %t/module.ll -

;--- module.ll
; ModuleID = '<stdin>'
source_filename = "<stdin>"

@g = global i8 0
@lanes = global <2 x ptr> insertelement (<2 x ptr> <ptr @g, ptr null>, ptr @g, i64 ptrtoint (ptr @g to i64))
@lane = global ptr extractelement (<2 x ptr> <ptr @g, ptr null>, i64 ptrtoint (ptr @g to i64))

@alias = alias i8, ptr @g, partition "p"

@indirect = ifunc void (), ptr @resolver, !tag !0

; Function Attrs: uwtable
declare extern_weak riscv_vls_cc(256) void @rare(i128 range(i128 -1, 18446744073709551616), ptr "key"="value", float nofpclass(nan)) #0 partition "p"

; Function Attrs: allocsize(0,1)
declare ptr @array(i8, i8) #1

define ptr @resolver() {
  ret ptr null
}

define <vscale x 2 x ptr> @splat(i32 %x, <2 x i8> %v) {
  %none = shufflevector <2 x i8> %v, <2 x i8> %v, <3 x i32> poison
  %register = call i32 @llvm.read_register.i32(metadata !1)
  call void @rare(i128 0, ptr null, float 0.000000e+00) [ "note"(metadata !"text", i32 %x) ]
  ret <vscale x 2 x ptr> shufflevector (<vscale x 2 x ptr> insertelement (<vscale x 2 x ptr> poison, ptr @g, i64 0), <vscale x 2 x ptr> poison, <vscale x 2 x i32> zeroinitializer)
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.read_register.i32(metadata) #2

attributes #0 = { uwtable }
attributes #1 = { allocsize(0,1) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(read) }

!a\20name = !{}

!0 = !{}
!1 = !{!"sp"}
