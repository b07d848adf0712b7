; RUN: opt -strip-debug -S %s | FileCheck %s --check-prefix=STRIPPED --implicit-check-not='!dbg' --implicit-check-not='!DI'
; STRIPPED: store i32 0, ptr %p

; RUN: opt -fix-irreducible -structurizecfg -print-pipeline-passes %s | FileCheck %s --check-prefix=NAMED
; RUN: not opt -structurizecfg -O2 %s 2>&1 | FileCheck %s --check-prefix=MIXED
; NAMED: function(fix-irreducible,structurizecfg)
; MIXED: error: cannot use -structurizecfg beside -passes or -O

; RUN: opt -passes='require<globals-aa>,aa-eval' -print-no-aliases -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=ANSWERS --implicit-check-not=MayAlias
; ANSWERS: NoAlias: i32* %p, i32* @g

@g = internal global i32 0

define void @f(ptr %p, ptr %q) !dbg !3 {
  store i32 0, ptr %p, !dbg !DILocation(line: 2, scope: !3)
  store i32 1, ptr %q
  store i32 2, ptr @g
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
