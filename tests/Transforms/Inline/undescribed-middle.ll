; RUN: opt -passes=inline -S %s | FileCheck %s

; @middle has no debug information. The call that it brings into @outer needs a location there.
; CHECK-LABEL: define void @outer(
; CHECK-SAME: !dbg [[OUTER:![0-9]+]]
; CHECK-NEXT: call void @inner(), !dbg [[AT:![0-9]+]]
; CHECK: [[AT]] = !DILocation(line: 0, scope: [[OUTER]])
define void @outer() !dbg !3 {
  call void @middle()
  ret void
}

define internal void @middle() {
  call void @inner()
  ret void
}

define void @inner() noinline !dbg !4 {
  store volatile i8 0, ptr null
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "calls.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "outer", unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "inner", unit: !0, spFlags: DISPFlagDefinition)
