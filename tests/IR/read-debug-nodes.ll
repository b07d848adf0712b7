; The rarer debug nodes, fields and records. Each comes back as it is written, from text and from bitcode.
; RUN: split-file %s %t
; RUN: opt -S < %t/module.ll | diff %t/module.ll -
; RUN: opt < %t/module.ll | opt -S | diff %t/module.ll -

;--- module.ll
; ModuleID = '<stdin>'
source_filename = "<stdin>"

@g = global i8 0, !dbg !0

define void @records(ptr %p, i32 %x) !dbg !18 {
  %slot = alloca i32, align 4, !DIAssignID !36
    #dbg_assign(i32 %x, !17, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !36, ptr %slot, !DIExpression(), !37)
    #dbg_declare(ptr %p, !17, !DIExpression(DW_OP_deref), !37)
    #dbg_declare_value(ptr %p, !17, !DIExpression(), !37)
    #dbg_value(!DIArgList(i32 %x, i32 1), !17, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !37)
    #dbg_label(!38, !37)
  fence acquire, !dbg !37
  fence release, !dbg !37
  ret void, !dbg !39
}

!llvm.module.flags = !{!9}
!llvm.dbg.cu = !{!2}
!others = !{!10, !12, !13, !14, !15, !16, !25, !29, !30, !31, !32, !33, !34, !35}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "g", linkageName: "_g", scope: !2, file: !3, line: 1, type: !8, isLocal: true, isDefinition: true, align: 64)
!2 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112, file: !3, producer: "p", isOptimized: true, flags: "-g", runtimeVersion: 2, splitDebugFilename: "a.dwo", emissionKind: LineTablesOnly, macros: !4, dwoId: 7, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: Apple, rangesBaseAddress: true, sysroot: "/", sdk: "s")
!3 = !DIFile(filename: "a.c", directory: "d", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "int x;")
!4 = !{!5}
!5 = !DIMacroFile(line: 1, file: !3, nodes: !6)
!6 = !{!7}
!7 = !DIMacro(type: DW_MACINFO_define, line: 2, name: "M", value: "1")
!8 = !DIBasicType(name: "int", size: 32, align: 16, encoding: DW_ATE_signed, num_extra_inhabitants: 1, flags: DIFlagBigEndian)
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !DINamespace(name: "n", scope: !11, exportSymbols: true)
!11 = !DIModule(scope: null, name: "m", configMacros: "-DX", includePath: "i", apinotes: "n", file: !3, line: 1, isDecl: true)
!12 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!8, null})
!13 = !DIFixedPointType(name: "q", size: 16, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -1, denominator: -1)
!14 = !DIFixedPointType(name: "b", size: 16, encoding: DW_ATE_unsigned_fixed, kind: Binary, factor: -4)
!15 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !8, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1234, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: false)
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: !17, elements: !22, dataLocation: !17, rank: 2, bitStride: i64 3)
!17 = !DILocalVariable(name: "v", arg: 1, scope: !18, file: !3, line: 5, type: !8, flags: DIFlagArtificial, align: 8)
!18 = distinct !DISubprogram(name: "records", linkageName: "_Z", scope: !10, file: !3, line: 3, type: !19, scopeLine: 4, containingType: !8, virtualIndex: 0, thisAdjustment: -8, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagDefinition, unit: !2, thrownTypes: !21, targetFuncName: "t", keyInstructions: true)
!19 = !DISubroutineType(cc: DW_CC_nocall, types: !20)
!20 = !{null, !8}
!21 = !{!8}
!22 = !{!23, !24}
!23 = !DISubrange(count: -1, lowerBound: -2)
!24 = !DIGenericSubrange(count: !17, lowerBound: 1, stride: !DIExpression(DW_OP_push_object_address))
!25 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", elements: !26, enumKind: DW_APPLE_ENUM_KIND_Open)
!26 = !{!27, !28}
!27 = !DIEnumerator(name: "big", value: 18446744073709551615, isUnsigned: true)
!28 = !DIEnumerator(name: "low", value: -9)
!29 = !DIStringType(name: "s", stringLength: !17, stringLengthExpression: !DIExpression(DW_OP_deref), size: 8, encoding: DW_ATE_UTF)
!30 = !DISubrangeType(name: "r", size: 8, baseType: !8, lowerBound: i64 -3, upperBound: !17, bias: i64 1)
!31 = !DICommonBlock(scope: !18, declaration: !1, name: "c", file: !3, line: 8)
!32 = !DIObjCProperty(name: "p", file: !3, line: 1, setter: "set", getter: "set", attributes: 7, type: !8)
!33 = !DITemplateValueParameter(name: "N", type: !8, defaulted: true, value: i32 7)
!34 = !DITemplateTypeParameter(name: "T", type: !8, defaulted: true)
!35 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "u", scope: !2, entity: !10, file: !3, line: 2)
!36 = distinct !DIAssignID()
!37 = !DILocation(line: 5, scope: !18)
!38 = !DILabel(scope: !18, name: "again", file: !3, line: 6, column: 1, isArtificial: true, coroSuspendIdx: 0)
!39 = !DILocation(line: 9, column: 2, scope: !40, inlinedAt: !37, isImplicitCode: true, atomGroup: 3, atomRank: 1)
!40 = !DILexicalBlockFile(scope: !41, file: !3, discriminator: 4)
!41 = !DILexicalBlock(scope: !18, file: !3, line: 7, column: 3)
