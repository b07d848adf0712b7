; RUN: opt -passes=structurizecfg -S %s | FileCheck %s

; CHECK-LABEL: @diamond(
; CHECK:       %small = icmp uge i8 %x, 9
; CHECK-NEXT:  br i1 %small, label %else, label %Flow
; CHECK:       Flow:
; CHECK-NEXT:  [[SO_FAR:%.*]] = phi i8 [ %less, %else ], [ poison, %entry ]
; CHECK-NEXT:  [[PENDING:%.*]] = phi i1 [ false, %else ], [ true, %entry ]
; CHECK-NEXT:  br i1 [[PENDING]], label %then, label %join
; CHECK:       %r = phi i8 [ [[SO_FAR]], %Flow ], [ 1, %then ]
define i8 @diamond(i8 %x) {
entry:
  %small = icmp ult i8 %x, 9
  br i1 %small, label %then, label %else
then:
  br label %join
else:
  %less = sub i8 %x, 9
  br label %join
join:
  %r = phi i8 [ 1, %then ], [ %less, %else ]
  ret i8 %r
}

; The loop is left only at its end.
; CHECK-LABEL: @break(
; CHECK:       br i1 %miss, label %latch, label %Flow
; CHECK:       Flow:
; CHECK:       [[LEAVE:%.*]] = phi i1 [ %last, %latch ], [ true, %head ]
; CHECK-NEXT:  br i1 [[LEAVE]], label %done, label %head
define i8 @break(i8 %wanted) {
entry:
  br label %head
head:
  %n = phi i8 [ 0, %entry ], [ %next, %latch ]
  %miss = icmp ne i8 %n, %wanted
  br i1 %miss, label %latch, label %done
latch:
  %next = add i8 %n, 1
  %last = icmp eq i8 %next, 5
  br i1 %last, label %done, label %head
done:
  %r = phi i8 [ %n, %head ], [ -1, %latch ]
  ret i8 %r
}

; CHECK-LABEL: @structured_already(
; CHECK-NOT:   Flow
; CHECK:       ret void
define void @structured_already(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %done
then:
  store i8 1, ptr %p
  br label %done
done:
  ret void
}
