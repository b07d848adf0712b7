; Debug information without the current version is dropped, and the rest of a loop's metadata stays.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

define void @f() !dbg !2 {
  br label %loop, !dbg !3
loop:
    #dbg_label(!DILabel(scope: !2, name: "l", file: !1, line: 1), !3)
  br label %loop, !llvm.loop !4
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = distinct !DISubprogram(name: "f", unit: !0)
!3 = !DILocation(line: 1, scope: !2)
!4 = distinct !{!4, !3, !{!"llvm.loop.mustprogress"}}

; CHECK: define void @f() {
; CHECK-NEXT: br label %loop
; CHECK: loop: ; preds = %loop, %0
; CHECK-NEXT: br label %loop, !llvm.loop !0
; CHECK-NEXT: }
; CHECK: !0 = distinct !{!0, !1}
; CHECK-NEXT: !1 = !{!"llvm.loop.mustprogress"}
