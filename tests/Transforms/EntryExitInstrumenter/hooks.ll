; RUN: opt -passes='cgscc(function(ee-instrument,ee-instrument))' -S %s | FileCheck %s
; RUN: opt -O0 -S %s | FileCheck %s
; RUN: opt -passes='ee-instrument<post-inline>' -S %s | FileCheck %s --check-prefix=LATE
; RUN: not opt -passes='ee-instrument<post-inline>' -mtriple=riscv64 -S %s 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: the instrumentation function 'mcount' is not supported for this target

; CHECK-LABEL: define i32 @both(i32 %x) !dbg
; CHECK-NEXT:    [[FROM:%.*]] = call ptr @llvm.returnaddress(i32 0), !dbg ![[OPENING:[0-9]+]]
; CHECK-NEXT:    call void @__cyg_profile_func_enter(ptr @both, ptr [[FROM]]), !dbg ![[OPENING]]
; CHECK-NEXT:    [[FROM:%.*]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT:    call void @__cyg_profile_func_exit(ptr @both, ptr [[FROM]])
; CHECK-NEXT:    %r = musttail call i32 @late(i32 %x)
define i32 @both(i32 %x) #0 !dbg !3 {
  %r = musttail call i32 @late(i32 %x), !dbg !DILocation(line: 9, scope: !3)
  ret i32 %r
}

; CHECK-LABEL: define i32 @late(
; CHECK-NEXT:    ret i32 %x
; LATE-LABEL:  define i32 @late(i32 %x) {
; LATE-NEXT:     call void @mcount()
define i32 @late(i32 %x) "instrument-function-entry-inlined"="mcount" {
  ret i32 %x
}

; CHECK-LABEL: define void @unoptimized(
; CHECK:         call void @__cyg_profile_func_enter(ptr @unoptimized,
define void @unoptimized() noinline optnone #0 {
  ret void
}

; CHECK-LABEL: define void @no_frame(
; CHECK-NEXT:    ret void
define void @no_frame() naked #0 {
  ret void
}

attributes #0 = { "instrument-function-entry"="__cyg_profile_func_enter" "instrument-function-exit"="__cyg_profile_func_exit" }

; CHECK: ![[OPENING]] = !DILocation(line: 8,
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "both", file: !1, line: 7, scopeLine: 8, spFlags: DISPFlagDefinition, unit: !0)
