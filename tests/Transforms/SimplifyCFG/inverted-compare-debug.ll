; When a comparison is inverted in place, its variables keep their old values, or are given up.
; RUN: opt -passes=simplifycfg -verify-each -S %s | FileCheck %s

declare void @act()

; CHECK: %small = icmp sge i32 %a, %b
; CHECK: #dbg_value(i1 %small, !{{[0-9]+}}, !DIExpression(DW_OP_constu, 1, DW_OP_xor, DW_OP_stack_value),
; CHECK-NEXT: #dbg_value(!DIArgList(i32 %a, i1 poison),
define void @absorb(i32 %a, i32 %b, i32 %c) !dbg !3 {
entry:
  %small = icmp slt i32 %a, %b
    #dbg_value(i1 %small, !4, !DIExpression(), !7)
    #dbg_value(!DIArgList(i32 %a, i1 %small), !5,
               !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
  br i1 %small, label %second, label %exit
second:
  %zero = icmp eq i32 %c, 0
  br i1 %zero, label %exit, label %both
both:
  call void @act()
  br label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "absorb.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "absorb", file: !1, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "small", scope: !3, type: !6)
!5 = !DILocalVariable(name: "sum", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DISubroutineType(types: !{})
