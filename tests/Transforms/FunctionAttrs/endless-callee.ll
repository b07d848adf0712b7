; RUN: opt -passes=function-attrs -S %s | FileCheck %s
; mustprogress does not bind a callee: one without it may run for ever, and its callers with it.

declare void @may_spin() memory(none) nounwind
declare void @ends() memory(none) nounwind willreturn

; CHECK:      ; Function Attrs: mustprogress nofree nosync nounwind memory(none)
; CHECK-NEXT: define void @waits()
define void @waits() mustprogress {
  call void @may_spin()
  ret void
}

; CHECK:      ; Function Attrs: mustprogress nofree nosync nounwind memory(none)
; CHECK-NEXT: define void @waits_further_up()
define void @waits_further_up() mustprogress {
  call void @waits()
  ret void
}

; CHECK:      ; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
; CHECK-NEXT: define void @recurses(
define void @recurses(i1 %c) mustprogress {
  call void @ends()
  br i1 %c, label %again, label %done
again:
  call void @recurses(i1 %c)
  br label %done
done:
  ret void
}

; CHECK:      ; Function Attrs: mustprogress nofree nosync nounwind memory(none)
; CHECK-NEXT: define void @bound(
define void @bound(i1 %c) mustprogress {
  call void @unbound(i1 %c)
  ret void
}

define void @unbound(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  call void @bound(i1 true)
  ret void
}
