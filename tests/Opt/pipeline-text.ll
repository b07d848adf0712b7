; RUN: opt -p 'sroa,licm,globaldce' -print-pipeline-passes %s | FileCheck %s --check-prefix=MIXED
; MIXED: {{^}}function(sroa),function(loop(licm)),globaldce{{$}}
; RUN: opt --passes='require<aa>,sroa<preserve-cfg>,loop-mssa(licm,verify)' -print-pipeline-passes %s | FileCheck %s --check-prefix=NESTED
; NESTED: {{^}}function(sroa<preserve-cfg>,loop-mssa(licm,verify)){{$}}
; RUN: opt -passes=inline,licm,indvars -print-pipeline-passes %s | FileCheck %s --check-prefix=APART
; APART: {{^}}cgscc(inline),function(loop(licm)),function(loop(indvars)){{$}}
; RUN: not opt -passes='require<bogus>' -S %s 2>&1 | FileCheck %s --check-prefix=ANALYSIS
; ANALYSIS: error: unknown analysis in 'require<bogus>'
; RUN: opt -O0 -print-pipeline-passes %s | FileCheck %s --check-prefix=NONE
; NONE: {{^}}forceattrs,function(ee-instrument),always-inline,coro-cond({{.*}}){{$}}

; RUN: not opt -passes=simplifycgf -S %s 2>&1 | FileCheck %s --check-prefix=TYPO
; TYPO: error: unknown pass name 'simplifycgf'; did you mean 'simplifycfg'?
; RUN: not opt -passes=loop-vectorize -S %s 2>&1 | FileCheck %s --check-prefix=UNBUILT
; UNBUILT: error: LLVM's pass 'loop-vectorize' is not implemented
; RUN: not opt -passes='sroa<fast>' -S %s 2>&1 | FileCheck %s --check-prefix=PARAMETER
; PARAMETER: error: sroa: unknown parameter 'fast': the pass takes modify-cfg|preserve-cfg
; RUN: not opt -passes='function(globaldce)' -S %s 2>&1 | FileCheck %s --check-prefix=UNIT
; UNIT: error: 'globaldce' runs on a module, so it cannot stand inside function(...)
; RUN: not opt -passes='function(dce' -S %s 2>&1 | FileCheck %s --check-prefix=OPEN
; OPEN: error: ')' is missing after 'function('
; RUN: not opt -O2 -passes=dce -S %s 2>&1 | FileCheck %s --check-prefix=BOTH
; BOTH: error: cannot use both -O and -passes

; RUN: opt -O3 %s -o /dev/null

define void @f() {
  ret void
}
