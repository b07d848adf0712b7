; RUN: opt -passes=inline -S %s | FileCheck %s

define internal i32 @twice(i32 %x) !dbg !3 {
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %r = mul i32 %x, %x, !dbg !5
  ret i32 %r, !dbg !5
}

; CHECK: #dbg_value(i32 %y, !{{[0-9]+}}, !DIExpression(), [[LOC:![0-9]+]])
; CHECK-NEXT: mul i32 %y, %y, !dbg [[LOC]]
; CHECK: [[LOC]] = !DILocation(line: 2, scope: !{{[0-9]+}}, inlinedAt: [[CALL:![0-9]+]])
; CHECK: [[CALL]] = distinct !DILocation(line: 7,
define i32 @outer(i32 %y) !dbg !6 {
  %r = call i32 @twice(i32 %y), !dbg !7
  ret i32 %r, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", arg: 1, scope: !3)
!5 = !DILocation(line: 2, scope: !3)
!6 = distinct !DISubprogram(name: "outer", unit: !0, spFlags: DISPFlagDefinition)
!7 = !DILocation(line: 7, scope: !6)
