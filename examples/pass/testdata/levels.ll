; The -O levels run the pass, and a pipeline can give it a parameter.
; RUN: opt -O2 -S %s | FileCheck %s --check-prefix=LEVEL
; LEVEL: shl i32 %x, 2
; LEVEL: mul i32 %{{.*}}, 7
; RUN: opt -passes='shift-add<max-terms=3>' -S %s | FileCheck %s --check-prefix=THREE --implicit-check-not=mul
; THREE: ret i32
; RUN: opt -O0 -S %s | FileCheck %s --check-prefix=NONE
; NONE: mul i32 %x, 5

define i32 @f(i32 noundef %x, i32 noundef %y) {
  %five = mul i32 %x, 5
  %seven = mul i32 %y, 7
  %r = xor i32 %five, %seven
  ret i32 %r
}
