; RUN: opt -passes=callsite-splitting -pass-remarks=callsite -S %s 2>&1 | FileCheck %s --check-prefix=SPLIT
; RUN: opt -passes=callsite-splitting -callsite-splitting-duplication-threshold=1 -S %s | FileCheck %s
; RUN: opt -passes=callsite-splitting -mtriple=amdgcn-amd-amdhsa -S %s | FileCheck %s

; SPLIT: remark: <unknown>:0:0: call of 'callee' copied into two paths
; SPLIT: call i32 @callee(i32 0, i32 %square
; CHECK:      call:
; CHECK-NEXT:   %square = mul i32 %m, %m
; CHECK-NEXT:   %r = call i32 @callee(i32 %n, i32 %square)
define i32 @one_instruction_before(i32 %n, i32 %m) {
entry:
  %iszero = icmp eq i32 %n, 0
  br i1 %iszero, label %call, label %side
side:
  br label %call
call:
  %square = mul i32 %m, %m
  %r = call i32 @callee(i32 %n, i32 %square)
  ret i32 %r
}

define i32 @callee(i32 %n, i32 %m) {
  ret i32 %m
}
