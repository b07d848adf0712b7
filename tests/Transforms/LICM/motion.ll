; RUN: opt -passes=licm -S < %s | FileCheck %s
; RUN: opt -passes='loop-mssa(licm<no-allowspeculation>)' -S < %s | FileCheck %s --check-prefix=SURE

declare void @may_stop() memory(none)
declare i8 @lane_sum(i8) convergent speculatable nounwind willreturn memory(none)

; CHECK-LABEL: @invariant_load(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    %v = load i8, ptr %in
; CHECK-NEXT:    %w = udiv i8 100, %v
define void @invariant_load(ptr noalias %in, ptr %out, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %in
  %w = udiv i8 100, %v
  %at = getelementptr i8, ptr %out, i8 %i
  store i8 %w, ptr %at
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @overwritten_load(
; CHECK:       loop:
; CHECK:         load i8, ptr %in
define void @overwritten_load(ptr %in, ptr %out, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %in
  %at = getelementptr i8, ptr %out, i8 %i
  store i8 %v, ptr %at
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Only what cannot trap passes a call that may not return.
; CHECK-LABEL: @after_call(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    %square = mul i8 %d, %d
; CHECK:         call void @may_stop()
; CHECK-NEXT:    udiv
; SURE-LABEL: @after_call(
; SURE:         call void @may_stop()
; SURE-NEXT:    %square = mul
define void @after_call(i8 %d, ptr %out, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @may_stop()
  %square = mul i8 %d, %d
  %q = udiv i8 100, %square
  store volatile i8 %q, ptr %out
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @convergent_call(
; CHECK:       loop:
; CHECK:         call i8 @lane_sum
; CHECK:       done:
; CHECK-NEXT:    phi i8 [ %v, %loop ]
define i8 @convergent_call(i8 %x, i8 %n) convergent {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = call i8 @lane_sum(i8 %x)
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %v
}

; CHECK-LABEL: @sinks(
; CHECK:       done:
; CHECK-NEXT:    %i.lcssa = phi i8 [ %i, %loop ]
; CHECK-NEXT:    %v.le = mul i8 %i.lcssa, %x
define i8 @sinks(i8 %x, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = mul i8 %i, %x
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %v
}

; CHECK-LABEL: @promotes(
; CHECK:         %p.promoted = load i8, ptr %p
; CHECK:       loop:
; CHECK-NOT:     {{load|store}}
; CHECK:       done:
; CHECK:         store i8 %new.lcssa, ptr %p
define void @promotes(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %old = load i8, ptr %p
  %new = add i8 %old, %i
  store i8 %new, ptr %p
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Another thread may own the memory whenever the store does not run.
; CHECK-LABEL: @conditional_store(
; CHECK:       write:
; CHECK-NEXT:    store i8 %i, ptr %p
; CHECK:       done:
; CHECK-NEXT:    ret void
define void @conditional_store(ptr dereferenceable(1) %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i8 %i to i1
  br i1 %odd, label %write, label %latch
write:
  store i8 %i, ptr %p
  br label %latch
latch:
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @after_endless_loop(
; CHECK:       latch:
; CHECK-NEXT:    udiv
define void @after_endless_loop(i1 %spin, i8 %d, ptr %out, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  br label %wait
wait:
  br i1 %spin, label %wait, label %latch
latch:
  %q = udiv i8 100, %d
  store volatile i8 %q, ptr %out
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The sum of two signed steps may wrap where neither step did.
; CHECK-LABEL: @regroups(
; CHECK:         [[SUM:%.*]] = add i8 %a, %b
; CHECK:         [[FROZEN:%.*]] = freeze i8 %b
; CHECK:         [[MIN:%.*]] = call i8 @llvm.umin.i8(i8 %a, i8 [[FROZEN]])
; CHECK:       loop:
; CHECK:         %y = add i8 %i, [[SUM]]
; CHECK:         %both = icmp ult i8 %i, [[MIN]]
define void @regroups(i8 %a, i8 %b, ptr %out, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %x = add nsw i8 %i, %a
  %y = add nsw i8 %x, %b
  store volatile i8 %y, ptr %out
  %first = icmp ult i8 %i, %a
  %second = icmp ult i8 %i, %b
  %both = select i1 %first, i1 %second, i1 false
  store volatile i1 %both, ptr %out
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; From a start of -100, neither step wraps, but their sum does.
; CHECK-LABEL: @steps_whose_sum_wraps(
; CHECK:         %y = add i8 %start, -56
define void @steps_whose_sum_wraps(ptr %p, i1 %again) {
entry:
  br label %loop
loop:
  %start = load volatile i8, ptr %p
  %x = add nsw i8 %start, 100
  %y = add nsw i8 %x, 100
  store volatile i8 %y, ptr %p
  br i1 %again, label %loop, label %done
done:
  ret void
}
