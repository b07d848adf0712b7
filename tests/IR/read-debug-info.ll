; Fields in any order, older subprogram flags, the one-definition rule, and intrinsics that become records.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

define void @f(i32 %x) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 %later), metadata !5, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !6
  %later = add i32 %x, 1
  ret void, !dbg !DILocation(scope: !3, line: 2)
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!types = !{!8, !9, !10, !11}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(file: !2, language: DW_LANG_C11, emissionKind: 1, splitDebugInlining: true)
!2 = !DIFile(directory: "", filename: "f.c")
!3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, type: !4, isLocal: true, isOptimized: true, flags: DIFlagPrototyped | 64)
!4 = !DISubroutineType(types: !{null, !7})
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !7)
!6 = !DILocation(line: 1, column: 0, scope: !3)
!7 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", flags: DIFlagFwdDecl, identifier: "_ZTS1s")
!9 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 8, identifier: "_ZTS1s")
!10 = !DIEnumerator(name: "all", value: 18446744073709551615, isUnsigned: true)
!11 = !DISubrange(count: -1, lowerBound: 0)

; CHECK: define void @f(i32 %x) !dbg !6 {
; CHECK-NEXT: #dbg_value(i32 %x, !10, !DIExpression(), !11)
; CHECK-NEXT: #dbg_value(!DIArgList(i32 %x, i32 %later), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !11)
; CHECK-NEXT: %later = add i32 %x, 1
; CHECK-NEXT: ret void, !dbg !12
; CHECK-NEXT: }
; CHECK: !llvm.dbg.cu = !{!0}
; CHECK-NEXT: !llvm.module.flags = !{!2}
; CHECK-NEXT: !types = !{!3, !3, !4, !5}
; CHECK: !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
; CHECK-NEXT: !1 = !DIFile(filename: "f.c", directory: "")
; CHECK-NEXT: !2 = !{i32 2, !"Debug Info Version", i32 3}
; CHECK-NEXT: !3 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 8, identifier: "_ZTS1s")
; CHECK-NEXT: !4 = !DIEnumerator(name: "all", value: 18446744073709551615, isUnsigned: true)
; CHECK-NEXT: !5 = !DISubrange(count: -1, lowerBound: 0)
; CHECK-NEXT: !6 = distinct !DISubprogram(name: "f", scope: null, file: !1, type: !7, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
; CHECK-NEXT: !7 = !DISubroutineType(types: !8)
; CHECK-NEXT: !8 = !{null, !9}
; CHECK-NEXT: !9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
; CHECK-NEXT: !10 = !DILocalVariable(name: "x", arg: 1, scope: !6, type: !9)
; CHECK-NEXT: !11 = !DILocation(line: 1, scope: !6)
; CHECK-NEXT: !12 = !DILocation(line: 2, scope: !6)
