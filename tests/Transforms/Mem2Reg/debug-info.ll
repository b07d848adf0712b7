; RUN: opt -passes=mem2reg -S %s | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: opt -passes=sroa -S %s | FileCheck %s --check-prefixes=CHECK,PARTS

; CHECK-LABEL: @scalar(
; CHECK-NEXT: #dbg_value(i64 %x, !{{[0-9]+}}, !DIExpression(),
; CHECK-NEXT: ret i64 %x
define i64 @scalar(i64 %x) !dbg !3 {
  %v = alloca i64
    #dbg_declare(ptr %v, !5, !DIExpression(), !6)
  store i64 %x, ptr %v
  %r = load i64, ptr %v
  ret i64 %r
}

; CHECK-LABEL: @halves(
; WHOLE: #dbg_declare(ptr %v,
; PARTS-NEXT: #dbg_value(i32 %x, !{{[0-9]+}}, !DIExpression(DW_OP_LLVM_fragment, 0, 32),
; PARTS-NEXT: #dbg_value(i32 %y, !{{[0-9]+}}, !DIExpression(DW_OP_LLVM_fragment, 32, 32),
define i32 @halves(i32 %x, i32 %y) !dbg !7 {
  %v = alloca { i32, i32 }
    #dbg_declare(ptr %v, !8, !DIExpression(), !9)
  %high = getelementptr i8, ptr %v, i64 4
  store i32 %x, ptr %v
  store i32 %y, ptr %high
  %r = load i32, ptr %high
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "scalar", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "v", scope: !3, type: !4)
!6 = !DILocation(line: 1, scope: !3)
!7 = distinct !DISubprogram(name: "halves", unit: !0, spFlags: DISPFlagDefinition)
!8 = !DILocalVariable(name: "v", scope: !7, type: !4)
!9 = !DILocation(line: 2, scope: !7)
