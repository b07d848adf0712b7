; RUN: split-file %s %t
; RUN: opt -passes=memprof-remove-attributes,chr,inject-tli-mappings,alloc-token,cg-profile -S %t/plain.ll | FileCheck %s
; RUN: not opt -passes=chr -S %t/profiled.ll 2>&1 | FileCheck %s --check-prefix=CHR
; RUN: not opt -passes=cg-profile -S %t/profiled.ll 2>&1 | FileCheck %s --check-prefix=GRAPH
; RUN: not opt -passes=alloc-token -S %t/profiled.ll 2>&1 | FileCheck %s --check-prefix=TOKEN

; CHECK: %p = call ptr @allocate(){{$}}
; CHR:   error: pass 'chr' on function @f: control-height reduction by a profile (function_entry_count) is not supported
; GRAPH: @f has a profile (function_entry_count), and call-graph profiles are not supported
; TOKEN: @f needs allocation tokens, which are not supported

;--- plain.ll
declare ptr @allocate()

define ptr @f() {
  %p = call ptr @allocate() "memprof"="cold", !callsite !{i64 1}
  ret ptr %p
}

;--- profiled.ll
define void @f() sanitize_alloc_token !prof !{!"function_entry_count", i64 100} {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{}}
