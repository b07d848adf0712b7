; RUN: opt -passes='simplifycfg<no-keep-loops>' -S %s | FileCheck %s

; The !llvm.loop that -g puts on a latch keeps no block alive, and does not replace the inner loop's options.
; CHECK-LABEL: @only_locations(
; CHECK: br i1 %again, label %inner, label %outer, !llvm.loop [[OPTIONS:![0-9]+]]
; CHECK-NOT: latch:
define void @only_locations() !dbg !3 {
entry:
  br label %outer
outer:
  call void @work()
  br label %inner
inner:
  %again = call i1 @ask()
  br i1 %again, label %inner, label %latch, !llvm.loop !5
latch:
  br label %outer, !llvm.loop !6
}

; CHECK-LABEL: @options_on_both(
; CHECK: br i1 %again, label %inner, label %latch, !llvm.loop [[OPTIONS]]
define void @options_on_both() {
entry:
  br label %outer
outer:
  call void @work()
  br label %inner
inner:
  %again = call i1 @ask()
  br i1 %again, label %inner, label %latch, !llvm.loop !5
latch:
  br label %outer, !llvm.loop !7
}

declare void @work()
declare i1 @ask()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "loops.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "only_locations", unit: !0, spFlags: DISPFlagDefinition)
!4 = !{!"llvm.loop.unroll.disable"}
!5 = distinct !{!5, !4}
!6 = distinct !{!6, !DILocation(line: 2, scope: !3)}
!7 = distinct !{!7, !4}
