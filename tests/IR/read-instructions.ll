; Instructions with their flags, default alignments and forward references.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

target datalayout = "A5-i64:64"

define i32 @arithmetic(i32 %a, float, <2 x i32> %v) {
  %2 = add nsw nuw i32 %a, 1
  sdiv exact i32 %2, 3
  %9 = or disjoint i32 %3, %a
  %neg = fneg nnan ninf float %0
  %product = fmul fast float %neg, 2.0
  %less = fcmp nsz ult float %product, %0
  %same = icmp samesign eq i32 %9, 0
  %pick = select afn i1 %less, float %neg, float %0
  %narrow = trunc nuw i32 %a to i8
  %"wide one" = zext nneg i8 %narrow to i64
  %lanes = shufflevector <2 x i32> %v, <2 x i32> poison, <3 x i32> <i32 1, i32 undef, i32 0>
  %set = insertelement <3 x i32> %lanes, i32 %a, i64 %"wide one"
  %lane = extractelement <3 x i32> %set, i8 2
  %pair = insertvalue { i8, [2 x i32] } poison, i32 %lane, 1, 0, !first !0
  %member = extractvalue { i8, [2 x i32] } %pair, 1, 0
  %frozen = freeze i32 %member
  ret i32 %frozen
}

define void @memory(ptr %p, i32 %n) {
  %slot = alloca i64, i32 %n, addrspace("A"), !second !0, !first !0
  %field = getelementptr nusw { i8, i64 }, ptr %p, i32 %n, i32 1
  %x = load volatile i64, ptr %field, !noundef !0
  store atomic i64 %x, ptr %p syncscope("agent") release, align 8
  %old = atomicrmw volatile umax ptr %p, i16 1 monotonic
  %swap = cmpxchg weak ptr %p, i32 0, i32 %n acq_rel acquire
  %arg = va_arg ptr %p, double
  fence syncscope("singlethread") seq_cst
  ret void
}

define i32 @control(i32 %n) {
entry:
  br label %loop
done:
  ret i32 %next
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ %next, %loop ]
  %next = add i32 %i, 1
  switch i32 %next, label %loop [ i32 7, label %done  i32 8, label %loop ]
  unreachable
}

!0 = !{}

; CHECK: target datalayout = "A5-i64:64"
; CHECK: define i32 @arithmetic(i32 %a, float %0, <2 x i32> %v) {
; CHECK-NEXT: %2 = add nuw nsw i32 %a, 1
; CHECK-NEXT: %3 = sdiv exact i32 %2, 3
; CHECK-NEXT: %4 = or disjoint i32 %3, %a
; CHECK-NEXT: %neg = fneg nnan ninf float %0
; CHECK-NEXT: %product = fmul fast float %neg, 2.000000e+00
; CHECK-NEXT: %less = fcmp nsz ult float %product, %0
; CHECK-NEXT: %same = icmp samesign eq i32 %4, 0
; CHECK-NEXT: %pick = select afn i1 %less, float %neg, float %0
; CHECK-NEXT: %narrow = trunc nuw i32 %a to i8
; CHECK-NEXT: %"wide one" = zext nneg i8 %narrow to i64
; CHECK-NEXT: %lanes = shufflevector <2 x i32> %v, <2 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 0>
; CHECK-NEXT: %set = insertelement <3 x i32> %lanes, i32 %a, i64 %"wide one"
; CHECK-NEXT: %lane = extractelement <3 x i32> %set, i8 2
; CHECK-NEXT: %pair = insertvalue { i8, [2 x i32] } poison, i32 %lane, 1, 0, !first !0
; CHECK-NEXT: %member = extractvalue { i8, [2 x i32] } %pair, 1, 0
; CHECK-NEXT: %frozen = freeze i32 %member
; CHECK-NEXT: ret i32 %frozen
; CHECK-NEXT: }
; CHECK: define void @memory(ptr %p, i32 %n) {
; CHECK-NEXT: %slot = alloca i64, i32 %n, align 8, addrspace(5), !first !0, !second !0
; CHECK-NEXT: %field = getelementptr nusw { i8, i64 }, ptr %p, i32 %n, i32 1
; CHECK-NEXT: %x = load volatile i64, ptr %field, align 8, !noundef !0
; CHECK-NEXT: store atomic i64 %x, ptr %p syncscope("agent") release, align 8
; CHECK-NEXT: %old = atomicrmw volatile umax ptr %p, i16 1 monotonic, align 2
; CHECK-NEXT: %swap = cmpxchg weak ptr %p, i32 0, i32 %n acq_rel acquire, align 4
; CHECK-NEXT: %arg = va_arg ptr %p, double
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK: define i32 @control(i32 %n) {
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %loop
; CHECK: done: ; preds = %loop
; CHECK-NEXT: ret i32 %next
; CHECK: loop: ; preds = %loop, %loop, %entry
; CHECK-NEXT: %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ %next, %loop ]
; CHECK-NEXT: %next = add i32 %i, 1
; CHECK-NEXT: switch i32 %next, label %loop [
; CHECK-NEXT: i32 7, label %done
; CHECK-NEXT: i32 8, label %loop
; CHECK-NEXT: ]
; CHECK: 0: ; No predecessors!
; CHECK-NEXT: unreachable
; CHECK-NEXT: }
; CHECK: !0 = !{}
