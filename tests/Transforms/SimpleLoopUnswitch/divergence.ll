; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='simple-loop-unswitch<nontrivial>' -S < %s | FileCheck %s

; CHECK-LABEL: @uniform(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    br i1 %stop
define amdgpu_kernel void @uniform(ptr %p, i1 %stop, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %stop, label %done, label %latch
latch:
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The arguments of a function that is no kernel differ between lanes.
; CHECK-LABEL: @divergent(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    br label %loop
define void @divergent(ptr %p, i1 %stop, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %stop, label %done, label %latch
latch:
  store volatile i8 %i, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
