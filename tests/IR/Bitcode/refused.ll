; Bitcode that cannot be read gets one error, with its offset and its producer.
; Inputs/llvm13.bc is a small module from llvm-as-13.
; RUN: not opt -S %S/Inputs/llvm13.bc 2>&1 | FileCheck %s --match-full-lines --check-prefix=OLD
; OLD: {{.*}}llvm13.bc: byte 15: this bitcode is too old: lithe reads that of LLVM 14 to 22 (bitcode written by "LLVM13.0.1")

; RUN: cat %S/Inputs/llvm19.bc %S/Inputs/llvm19.bc | not opt -S 2>&1 | FileCheck %s --check-prefix=JOINED
; JOINED: error: <stdin>: byte 215{{[0-9]}}:
