; RUN: opt -passes='simplifycfg<hoist-common-insts;sink-common-insts>' -S %s | FileCheck %s

declare void @left(i8)
declare void @right(i8)
declare void @barrier() convergent

; One instruction now stands for both, with only the promises that both made.
; CHECK-LABEL: @hoist_and_sink(
; CHECK-NEXT: %a = add nuw i8 %x, 1
; CHECK-NEXT: br i1 %c
; CHECK: [[V:%.*]] = phi i8
; CHECK-NEXT: store i8 [[V]], ptr %p, align 1
define void @hoist_and_sink(i1 %c, i8 %x, ptr %p) {
  br i1 %c, label %l, label %r
l:
  %a = add nuw nsw i8 %x, 1
  call void @left(i8 %a)
  store i8 1, ptr %p, align 4
  br label %done
r:
  %b = add nuw i8 %x, 1
  call void @right(i8 %b)
  store i8 2, ptr %p, align 1
  br label %done
done:
  ret void
}

; CHECK-LABEL: @convergent_stays(
; CHECK-NEXT: br i1 %c
; CHECK-COUNT-4: call void @barrier()
define void @convergent_stays(i1 %c) convergent {
  br i1 %c, label %l, label %r
l:
  call void @barrier()
  call void @left(i8 0)
  call void @barrier()
  br label %done
r:
  call void @barrier()
  call void @right(i8 0)
  call void @barrier()
  br label %done
done:
  ret void
}
