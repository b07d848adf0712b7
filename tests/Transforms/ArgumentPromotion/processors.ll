; RUN: opt -passes=argpromotion -verify-each -S < %s | FileCheck %s
; Caller and callee must agree on the registers that a vector is passed in.

; CHECK: define internal void @other_processor(ptr %p,
define internal void @other_processor(ptr %p, ptr %out) "target-cpu"="haswell" {
  %v = load <8 x float>, ptr %p
  store <8 x float> %v, ptr %out
  ret void
}

; CHECK: define internal void @wide(ptr %p,
define internal void @wide(ptr %p, ptr %out) "min-legal-vector-width"="512" {
  %v = load <16 x float>, ptr %p
  store <16 x float> %v, ptr %out
  ret void
}

; CHECK: define internal void @narrow(<4 x float> %p.0.val,
define internal void @narrow(ptr %p, ptr %out) "min-legal-vector-width"="512" {
  %v = load <4 x float>, ptr %p
  store <4 x float> %v, ptr %out
  ret void
}

define void @caller(ptr %p, ptr %out) {
  call void @other_processor(ptr %p, ptr %out)
  call void @wide(ptr %p, ptr %out)
  call void @narrow(ptr %p, ptr %out)
  ret void
}
