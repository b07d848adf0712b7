; RUN: opt -passes=always-inline -pass-remarks-missed=inline -pass-remarks=inline -disable-output %s 2>&1 | FileCheck %s
; Even alwaysinline cannot join these. A function has one type of landing pad, one personality and one collector.

declare void @may_throw()
declare i32 @personality(...)
declare i32 @other_personality(...)
declare i32 @setjmp(ptr) returns_twice
declare void @next()

define void @narrow_pad() alwaysinline personality ptr @personality {
  invoke void @may_throw() to label %fine unwind label %failed
fine:
  ret void
failed:
  %pad = landingpad i32 cleanup
  resume i32 %pad
}

define void @other_language() alwaysinline personality ptr @other_personality {
  ret void
}

define void @other_collector() alwaysinline gc "erlang" {
  ret void
}

define void @naked() alwaysinline naked {
  unreachable
}

define float @plain_float(float %x) alwaysinline {
  %r = fadd float %x, 1.0
  ret float %r
}

define i8 @no_float(i8 %x) alwaysinline {
  %r = add i8 %x, 1
  ret i8 %r
}

define void @sets_jump(ptr %buffer) alwaysinline {
  call i32 @setjmp(ptr %buffer)
  ret void
}

define ptr @takes_label() alwaysinline {
  br label %place
place:
  ret ptr blockaddress(@takes_label, %place)
}

define void @forwards() alwaysinline {
  musttail call void @next()
  ret void
}

define void @takes_copy(ptr addrspace(1) byval(i8) %p) alwaysinline {
  ret void
}

; CHECK: 'narrow_pad' not inlined {{.*}}: the landing pads have different types
; CHECK: 'other_language' not inlined {{.*}}: the two bodies cannot share a function
; CHECK: 'other_collector' not inlined {{.*}}: the two bodies cannot share a function
; CHECK: 'naked' not inlined {{.*}}: the two bodies cannot share a function
; CHECK: 'sets_jump' not inlined {{.*}}: the callee needs a frame of its own
; CHECK: 'takes_label' not inlined {{.*}}: the callee needs a frame of its own
; CHECK: 'no_float' not inlined {{.*}}: the call does more than pass its arguments
; CHECK: 'takes_copy' not inlined {{.*}}: the call does more than pass its arguments
define void @caller(ptr %p, ptr addrspace(1) %far) gc "shadow-stack" personality ptr @personality {
  invoke void @narrow_pad() to label %fine unwind label %failed
fine:
  call void @other_language()
  call void @other_collector()
  call void @naked()
  call void @sets_jump(ptr %p)
  call ptr @takes_label()
  call i8 @no_float(i8 1) [ "deopt"() ]
  call void @takes_copy(ptr addrspace(1) byval(i8) %far)
  ret void
failed:
  %pad = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %pad
}

; CHECK: 'plain_float' not inlined into 'strict' {{.*}}: the two bodies cannot share a function
; CHECK: 'no_float' inlined into 'strict'
define void @strict(float %x) strictfp {
  call float @plain_float(float %x) strictfp
  call i8 @no_float(i8 1) strictfp
  ret void
}

; CHECK: 'forwards' not inlined into 'forwards_too' {{.*}}: a musttail call
define void @forwards_too() {
  musttail call void @forwards()
  ret void
}
