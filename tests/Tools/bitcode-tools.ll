; NOLINT-FILE(vacuous): the subject is the tools, not a pass.
; llvm-as and llvm-dis name their output after their input.
; RUN: rm -rf %t && mkdir %t && cp %s "%t/a b.ll"
; RUN: llvm-as "%t/a b.ll" && rm "%t/a b.ll"
; RUN: llvm-dis "%t/a b.bc" && FileCheck %s --check-prefixes=CHECK,PLAIN < "%t/a b.ll"
; RUN: llvm-as < %s | llvm-dis | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: llvm-as -data-layout=E %s -o - | llvm-dis -o - | FileCheck %s --check-prefix=BIG
; RUN: llvm-as -disable-output < %s | count 0
; NOLINT(dead-not): only opt adds a layout, as LAYOUT shows.
; PLAIN-NOT: datalayout
; BIG: target datalayout = "E"

; opt takes either form, and writes bitcode unless it is given -S.
; RUN: opt < %s | llvm-dis | FileCheck %s --check-prefixes=CHECK,LAYOUT
; RUN: opt -f "%t/a b.bc" -o %t/b.bc && opt -S < %t/b.bc | FileCheck %s --check-prefixes=CHECK,LAYOUT
; LAYOUT: target datalayout = "e-m:e-

; So do the other commands that read IR. The verdict of -refines comes without a module.
; RUN: lithe run %t/b.bc
; RUN: lithe prove %t/b.bc %t/b.bc
; RUN: opt -passes=instsimplify -refines=%t/b.bc %t/b.bc | count 0
; RUN: lithe reduce %t/b.bc -o %t/small.ll -- "opt -S %%s | not grep -q define.i32"
; RUN: FileCheck %s --check-prefix=SMALL < %t/small.ll
; SMALL: {{^}}define i32

; RUN: opt --version | FileCheck %s --check-prefix=VERSION
; RUN: llvm-dis --version | FileCheck %s --check-prefix=VERSION
; VERSION: LLVM version 22.{{[0-9]+\.[0-9]+}}

; A failure leaves no output behind.
; RUN: not llvm-dis %s -o %t/none 2>&1 | FileCheck %s --check-prefix=TEXT
; RUN: not llvm-as %t/b.bc -o %t/none 2>&1 | FileCheck %s --check-prefix=BINARY
; RUN: not llvm-dis %t/b.bc %t/b.bc -o %t/none 2>&1 | FileCheck %s --check-prefix=TWO
; RUN: not llvm-dis %t/missing.bc -o %t/none 2>&1 | FileCheck %s --check-prefix=MISSING
; RUN: not cat %t/none
; TEXT: error: {{.*}}: byte 0: this is not LLVM bitcode
; BINARY: b.bc:1:1: error: this is LLVM bitcode
; TWO: error: -o cannot be used with more than one input file
; MISSING: error: {{.*}}missing.bc

; Only llvm-as verifies.
; RUN: echo 'define void @f() { entry: br label %%entry }' > %t/invalid.ll
; RUN: not llvm-as %t/invalid.ll 2>&1 | FileCheck %s --check-prefix=INVALID
; RUN: llvm-as -disable-verify %t/invalid.ll && llvm-dis < %t/invalid.bc | FileCheck %s --check-prefix=KEPT
; RUN: not opt -S %t/invalid.bc 2>&1 | FileCheck %s --check-prefix=INVALID
; INVALID: entry block
; KEPT: br label %entry

target triple = "riscv64-unknown-linux-gnu"

; CHECK:      define i32 @main() {
; CHECK-NEXT:   %zero = sub i32 7, 7
; CHECK-NEXT:   ret i32 %zero
define i32 @main() {
  %zero = sub i32 7, 7
  ret i32 %zero
}
