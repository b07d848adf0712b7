; correlated-propagation gives the result a range, which the function gets only when its pipeline ends. Meanwhile
; instcombine drops the nuw, so that the function returns numbers outside the range where it returned poison.
; The next pass must not be blamed for making them poison again.
; RUN: opt -check-semantics -S %s -passes='cgscc(function(correlated-propagation,instcombine)),function(simplifycfg)' | FileCheck %s
; RUN: opt -check-semantics=prove -S %s -passes='cgscc(function(correlated-propagation,instcombine)),function(simplifycfg)' | FileCheck %s

; CHECK-LABEL: define range(i8 10, 0) i8 @f(
; CHECK:         ret i8 %x
define i8 @f(i8 %x) {
  %less = add i8 %x, -10
  %r = add nuw i8 %less, 10
  br label %end
end:
  ret i8 %r
}
