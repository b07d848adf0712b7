; Invalid debug information is dropped with a warning, and the code is kept. A node that would survive that is an error.
; RUN: split-file %s %t
; RUN: opt -S %t/dropped.ll 2> %t/warning | FileCheck %s --check-prefix=DROPPED
; RUN: FileCheck %s --check-prefix=WARNING < %t/warning
; RUN: opt -S %t/kept.ll | FileCheck %s --check-prefix=KEPT
; RUN: not opt -disable-output %t/stray.ll 2>&1 | FileCheck %s --check-prefix=STRAY

;--- dropped.ll
; WARNING: ignoring invalid debug info
; WARNING: a debug location belongs to another function's subprogram
; DROPPED: define void @f() {
; DROPPED-NEXT: ret void{{$}}
define void @f() !dbg !3 {
  ret void, !dbg !DILocation(line: 1, scope: !4)
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1)
!4 = distinct !DISubprogram(name: "g", unit: !1)

;--- kept.ll
; A location in another subprogram is fine once it is inlined, and the unit need not be listed.
; KEPT: ret void, !dbg
define void @f() !dbg !3 {
  ret void, !dbg !DILocation(line: 1, scope: !4, inlinedAt: !DILocation(line: 2, scope: !3))
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1)
!4 = distinct !DISubprogram(name: "g", unit: !1)

;--- stray.ll
; STRAY: a subrange cannot have both a count and an upper bound
!ranges = !{!0}
!0 = !DISubrange(count: 4, upperBound: 3)
