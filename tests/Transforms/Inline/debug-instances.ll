; RUN: opt -passes=inline -S %s | FileCheck %s

declare i1 @again()

define internal void @spins() !dbg !3 {
  br label %loop, !dbg !5
loop:
  %c = call i1 @again(), !dbg !5
  br i1 %c, label %loop, label %done, !dbg !5, !llvm.loop !8
done:
  ret void, !dbg !5
}

; The variable has its value while the callee runs. The loop of the copy has an ID and a place of its own.
; CHECK-LABEL: @outer(
; CHECK-NEXT:    #dbg_value(i32 %y,
; CHECK-NEXT:    br label %loop.i
; CHECK:         br i1 %c.i, {{.*}}, !dbg [[PLACE:![0-9]+]], !llvm.loop [[ID:![0-9]+]]
; CHECK-DAG:   [[ID]] = distinct !{[[ID]], [[PLACE]]}
; CHECK-DAG:   [[PLACE]] = !DILocation(line: 2, scope: {{.*}}, inlinedAt:
define void @outer(i32 %y) !dbg !6 {
    #dbg_value(i32 %y, !4, !DIExpression(), !7)
  call void @spins(), !dbg !7
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "spins", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "y", arg: 1, scope: !6)
!5 = !DILocation(line: 2, scope: !3)
!6 = distinct !DISubprogram(name: "outer", unit: !0, spFlags: DISPFlagDefinition)
!7 = !DILocation(line: 7, scope: !6)
!8 = distinct !{!8, !5}
