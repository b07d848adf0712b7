; RUN: opt -passes=dce -S %s | FileCheck %s
; A debug record of an erased value computes it from what is left.

; CHECK: #dbg_value(i32 %x, {{.*}}(DW_OP_plus_uconst, 3, DW_OP_constu, 5, DW_OP_mul, DW_OP_stack_value)
; CHECK: #dbg_value(i32 %x, {{.*}}(DW_OP_constu, 2, DW_OP_minus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32)
; CHECK: #dbg_value(i32 %x, {{.*}}(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_convert, 64, DW_ATE_signed, DW_OP_stack_value)
; CHECK: #dbg_value(ptr %p, {{.*}}(DW_OP_plus_uconst, 8, DW_OP_stack_value)
; CHECK: #dbg_value(i32 poison,
define void @erased(i32 %x, ptr %p) !dbg !3 {
  %sum = add i32 %x, 3
  %product = mul i32 %sum, 5
    #dbg_value(i32 %product, !4, !DIExpression(), !5)
  %less = sub i32 %x, 2
    #dbg_value(i32 %less, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !5)
  %wide = sext i32 %x to i64
    #dbg_value(i64 %wide, !4, !DIExpression(), !5)
  %field = getelementptr i32, ptr %p, i64 2
  %number = ptrtoint ptr %field to i64
    #dbg_value(i64 %number, !4, !DIExpression(), !5)
  %square = mul i32 %x, %x
    #dbg_value(i32 %square, !4, !DIExpression(), !5)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "erased", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3, type: !6)
!5 = !DILocation(line: 2, scope: !3)
!6 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
