; The verifier remembers where long chains of scopes end. One that never does is an error, and not a hang.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare !node !0 void @deep()

; CHECK: error: a subprogram can retain only nodes in its own scope
; CHECK: in @endless
declare !node !1 void @endless()

!0 = distinct !DISubprogram(unit: !2, retainedNodes: !{!DILocalVariable(scope: !19), !DILocalVariable(scope: !18)})
!1 = distinct !DISubprogram(unit: !2, retainedNodes: !{!DILocalVariable(scope: !4)})
!2 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!3 = distinct !DILexicalBlock(scope: !4)
!4 = distinct !DILexicalBlock(scope: !3)
!10 = distinct !DILexicalBlock(scope: !0)
!11 = distinct !DILexicalBlock(scope: !10)
!12 = distinct !DILexicalBlock(scope: !11)
!13 = distinct !DILexicalBlock(scope: !12)
!14 = distinct !DILexicalBlock(scope: !13)
!15 = distinct !DILexicalBlock(scope: !14)
!16 = distinct !DILexicalBlock(scope: !15)
!17 = distinct !DILexicalBlock(scope: !16)
!18 = distinct !DILexicalBlock(scope: !17)
!19 = distinct !DILexicalBlock(scope: !18)
