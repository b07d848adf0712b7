; RUN: opt -passes=loop-rotate -S %s | FileCheck %s --check-prefix=ROTATED
; RUN: opt -passes=loop-rotate -rotation-max-header-size=1 -S %s | FileCheck %s --check-prefix=KEPT

; ROTATED: br i1 %more{{.*}}, label %body.lr.ph, label %done
; KEPT:    test:
; KEPT:    br i1 %more, label %body, label %done
define void @count(ptr %p, i8 %n) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %done
body:
  store volatile i8 %i, ptr %p
  %next = add i8 %i, 1
  br label %test
done:
  ret void
}
