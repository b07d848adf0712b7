; Calls, operand bundles and inline assembly.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
declare void @callee(i32)
declare void @wide(<16384 x float>)

; CHECK: a musttail call must match its caller in parameter types
; CHECK: in @other_parameters{{$}}
define void @other_parameters(i64 %n) {
  musttail call void @callee(i32 1)
  ret void
}

; CHECK: a musttail call must be followed by a ret
; CHECK: in @not_last{{$}}
define void @not_last(i32 %n) {
  musttail call void @callee(i32 1)
  call void @callee(i32 2)
  ret void
}

; CHECK: a call can have only one "deopt" bundle
; CHECK: in @two_states{{$}}
define void @two_states() {
  call void @callee(i32 1) [ "deopt"(), "deopt"() ]
  ret void
}

; CHECK: elementtype goes with indirect constraints
; CHECK: in @indirect_operand{{$}}
define void @indirect_operand(ptr %p) {
  call void asm "", "*m"(ptr %p)
  ret void
}

; CHECK: a function with the convention amdgpu_kernel cannot be called
; CHECK: in @calls_kernel{{$}}
define void @calls_kernel(ptr %f) {
  call amdgpu_kernel void %f()
  ret void
}

;--- valid.ll
declare void @callee(i32)
declare void @wide(<16384 x float>)

define void @wrong_signature() {
  call void @callee(i64 1)
  ret void
}

define void @wide_argument() {
  call void @wide(<16384 x float> zeroinitializer)
  ret void
}

define void @unknown_bundles() {
  call void @callee(i32 1) [ "mine"(), "mine"(i32 2) ]
  ret void
}

define void @constraints(ptr %p) {
  %r = call i32 asm "", "=&r,=*m,0,~{memory}"(ptr elementtype(i32) %p, i32 1)
  ret void
}
