; A lane mask from its origin: a plain divergent loop is structurized, annotated, put in LCSSA form and analyzed.
; DEFINE: %{opt} = opt -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; RUN: %{opt} -passes=structurizecfg,si-annotate-control-flow,lcssa -S %s -o %t
; RUN: FileCheck %s < %t
; RUN: opt -passes='print<uniformity>' -disable-output %t 2>&1 | FileCheck %s --check-prefix=MASK
; RUN: lithe run --wave=32 --check-uniformity --entry=count_up %t | FileCheck %s --check-prefix=RUNS
; RUN: not %{opt} -passes=si-annotate-control-flow -disable-output %s 2>&1 | FileCheck %s --check-prefix=RAW

; RAW: a divergent branch is not structured

; CHECK-LABEL: @count_up(
; CHECK:       %phi.broken = phi i32
; CHECK:       [[LEFT:%.*]] = call i32 @llvm.amdgcn.if.break.i32(i1 %more, i32 %phi.broken)
; CHECK-NEXT:  [[ALL:%.*]] = call i1 @llvm.amdgcn.loop.i32(i32 [[LEFT]])
; CHECK-NEXT:  br i1 [[ALL]], label %done, label %loop
; CHECK:       [[OUT:%.*]] = phi i32 [ [[LEFT]], %loop ]
; CHECK:       call void @llvm.amdgcn.end.cf.i32(i32 [[OUT]])

; MASK-LABEL: 'count_up':
; MASK:       BLOCK done
; MASK-DAG:   {{^ +}}%.lcssa = phi
; MASK-DAG:   DIVERGENT: %next.lcssa = phi

; RUNS: lane 3: i32 6
; RUNS: lane 4: i32 10
; RUNS: lane 7: i32 16
define i32 @count_up() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %n, 3
  %more = icmp ult i32 %next, %id
  br i1 %more, label %loop, label %done
done:
  %r = add i32 %next, %id
  ret i32 %r
}

; CHECK-LABEL: @if_else(
; CHECK:       [[IF:%.*]] = call { i1, i32 } @llvm.amdgcn.if.i32(i1 %c.inv)
; CHECK:       [[SKIPPED:%.*]] = extractvalue { i1, i32 } [[IF]], 1
; CHECK:       [[ELSE:%.*]] = call { i1, i32 } @llvm.amdgcn.else.i32.i32(i32 [[SKIPPED]])
; CHECK:       [[WAITING:%.*]] = extractvalue { i1, i32 } [[ELSE]], 1
; CHECK:       call void @llvm.amdgcn.end.cf.i32(i32 [[WAITING]])
; CHECK-NEXT:  br i1 %common, label %extra, label %done
; CHECK-NOT:   call
; CHECK:       ret void
define void @if_else(i1 %c, i1 inreg %common, ptr %p) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %p
  br label %join
else:
  store i32 2, ptr %p
  br label %join
join:
  br i1 %common, label %extra, label %done
extra:
  store i32 3, ptr %p
  br label %done
done:
  ret void
}
