; RUN: opt -passes=instcombine -verify-each -S %s | FileCheck %s
; A sunk value is described from its operand where it was, and by itself where it is.
; The constant 4096 is also the code of DW_OP_LLVM_fragment, which it must not be taken for.

; CHECK-LABEL: @sunk(
; CHECK-NEXT:  #dbg_value(i32 %a, [[VAR:![0-9]+]], !DIExpression(DW_OP_constu, 4096, DW_OP_minus, DW_OP_stack_value),
; CHECK-NEXT:  br i1 %c
; CHECK:       %s = add i32 %a, -4096
; CHECK-NEXT:  #dbg_value(i32 %s, [[VAR]], !DIExpression(),
; CHECK-NEXT:  ret i32 %s
define i32 @sunk(i1 %c, i32 %a) !dbg !3 {
  %s = add i32 %a, -4096
  #dbg_value(i32 %s, !5, !DIExpression(), !7)
  br i1 %c, label %yes, label %no
yes:
  ret i32 %s
no:
  ret i32 0
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sunk", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "s", scope: !3, file: !1, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
