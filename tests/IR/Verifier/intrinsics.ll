; Rules of single intrinsics.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
declare void @wait() convergent

; CHECK: argument 2 is immarg
; CHECK: in @variable_flag{{$}}
define void @variable_flag(i1 %c) {
  %x = call i8 @llvm.abs.i8(i8 1, i1 %c)
  ret void
}

; CHECK: bswap needs an even number of bytes
; CHECK: in @odd_bytes{{$}}
define void @odd_bytes() {
  %x = call i24 @llvm.bswap.i24(i24 1)
  ret void
}

; CHECK: a lifetime marker applies only to an alloca
; CHECK: in @lifetime_of_argument{{$}}
define void @lifetime_of_argument(ptr %p) {
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}

; CHECK: the assumption "sunny" is not the name of an attribute
; CHECK: in @unknown_fact{{$}}
define void @unknown_fact() {
  call void @llvm.assume(i1 true) [ "sunny"() ]
  ret void
}

; CHECK: an assume with bundles must have the condition true
; CHECK: in @both_forms{{$}}
define void @both_forms(i1 %c, ptr %p) {
  call void @llvm.assume(i1 %c) [ "nonnull"(ptr %p) ]
  ret void
}

; CHECK: the subvector runs past the end
; CHECK: in @past_the_end{{$}}
define void @past_the_end(<4 x i8> %v) {
  %x = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> %v, i64 4)
  ret void
}

; CHECK: in a function with convergence tokens, every convergent call needs one
; CHECK: in @mixed_control{{$}}
define void @mixed_control() {
  %t = call token @llvm.experimental.convergence.anchor()
  call void @wait()
  ret void
}

; CHECK: only convergence.loop can use a token from outside its cycle
; CHECK: in @token_in_loop{{$}}
define void @token_in_loop(i1 %c) {
  %t = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  call void @wait() [ "convergencectrl"(token %t) ]
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK: the regions of convergence tokens must nest
; CHECK: in @crossed_regions{{$}}
define void @crossed_regions() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  call void @wait() [ "convergencectrl"(token %a) ]
  call void @wait() [ "convergencectrl"(token %b) ]
  ret void
}

;--- valid.ll
declare void @wait() convergent

define void @loop_heart(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %h = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  call void @wait() [ "convergencectrl"(token %h) ]
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @assumptions(ptr %p, i64 %n) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 %n, i64 4), "dereferenceable"(ptr %p, i64 %n), "cold"(), "ignore"(ptr %p) ]
  ret void
}

define void @foreign() {
  call void @llvm.x86.sse.sfence()
  ret void
}
