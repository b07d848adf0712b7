; RUN: opt -mtriple=amdgcn-- -passes='print<uniformity-why>' -disable-output %s 2>&1 | FileCheck %s
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: opt -mtriple=amdgcn-- -passes=dot-cfg -disable-output %s 2>&1 | FileCheck %s --check-prefix=FILES
; RUN: FileCheck %s --check-prefix=DOT < .search.dot

; CHECK-LABEL: Divergence in function 'search':
; CHECK:       {{^}}%arm = phi
; CHECK-NEXT:    %arm joins the paths from the branch in %loop
; CHECK-NEXT:    the branch in %loop uses %hit
; CHECK-NEXT:    %hit uses %id
; CHECK-NEXT:    %id is a source of divergence
; CHECK-NEXT:  {{^}}%count = add
; CHECK-NEXT:    %count uses %n after the cycle at %loop, which lanes leave at different times because of the branch in %loop
; CHECK:       {{^}}%both = add
; CHECK-NEXT:    %both uses %id
; CHECK-NEXT:    %id is a source of divergence

; FILES:      Writing '.search.dot'...
; FILES-NEXT: Writing '.%22..%2F%3Cb%3E%22.dot'...

; DOT: label="cycle, divergent exit"
; DOT: %n = phi i32 [ 0, %entry ], [ %next, %latch ]<br align="left"/><font color="#c62828"> %hit = icmp
; DOT: [label=T, color="#c62828", penwidth=2];
; DOT: [label=T];
define amdgpu_kernel void @search(i1 %tired) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %n, %id
  br i1 %hit, label %done, label %latch
latch:
  %next = add i32 %n, 1
  br i1 %tired, label %done, label %loop
done:
  %arm = phi i32 [ 1, %loop ], [ 0, %latch ]
  %count = add i32 %n, 1
  %both = add i32 %count, %id
  ret void
}

; CHECK-LABEL: Divergence in function '../<b>':
; CHECK-NEXT:  none
define amdgpu_kernel void @"../<b>"() {
  ret void
}
