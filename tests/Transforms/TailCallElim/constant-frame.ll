; RUN: opt -passes=tailcallelim -verify-each -S %s | FileCheck %s
; Each call has its own allocas and byval copies, but the rounds of a loop share them. So a promise that such memory
; never changes held for the calls, and does not hold for the loop.

; CHECK-LABEL: define i32 @invariant_load(
; CHECK:       tailrecurse:
; CHECK-NEXT:    %n = load i32, ptr %p, align 4{{$}}
; CHECK:         br label %tailrecurse
define i32 @invariant_load(ptr byval(i32) align 4 %p) {
  %next = alloca i32
  %n = load i32, ptr %p, !invariant.load !0
  %done = icmp slt i32 %n, 1
  br i1 %done, label %exit, label %again
again:
  %less = sub i32 %n, 2
  store i32 %less, ptr %next
  %r = call i32 @invariant_load(ptr byval(i32) align 4 %next)
  ret i32 %r
exit:
  ret i32 %n
}

; CHECK-LABEL: define i32 @invariant_group(
; CHECK:       tailrecurse:
; CHECK-NEXT:    %n = load i32, ptr %p, align 4{{$}}
; CHECK:         br label %tailrecurse
define i32 @invariant_group(ptr byval(i32) align 4 %p) {
  %next = alloca i32
  %n = load i32, ptr %p, !invariant.group !0
  %done = icmp slt i32 %n, 1
  br i1 %done, label %exit, label %again
again:
  %less = sub i32 %n, 2
  store i32 %less, ptr %next
  %r = call i32 @invariant_group(ptr byval(i32) align 4 %next)
  ret i32 %r
exit:
  ret i32 %n
}

; The slot gets another value in each round. The memory behind %outer is not in the frame.
; CHECK-LABEL: define void @group_in_alloca(
; CHECK:       tailrecurse:
; CHECK:         store i32 %n.tr, ptr %slot, align 4{{$}}
; CHECK-NEXT:    %step = load i32, ptr @outer, align 4, !invariant.load
; CHECK:         br label %tailrecurse
@outer = external global i32
define void @group_in_alloca(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot, !invariant.group !0
  %step = load i32, ptr @outer, !invariant.load !0
  call void @read(ptr %slot)
  %less = sub i32 %n, %step
  call void @group_in_alloca(i32 %less)
  ret void
}

; CHECK-LABEL: define void @invariant_start(
; CHECK-NOT:   tailrecurse
; CHECK:         call void @invariant_start(i32 %less)
define void @invariant_start(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot
  call ptr @llvm.invariant.start.p0(i64 4, ptr %slot)
  call void @read(ptr %slot)
  %less = sub i32 %n, 1
  call void @invariant_start(i32 %less)
  ret void
}

; CHECK-LABEL: define void @invariant_start_of_global(
; CHECK:         br label %tailrecurse
define void @invariant_start_of_global(i32 %n) {
  call ptr @llvm.invariant.start.p0(i64 4, ptr @outer)
  call void @read(ptr @outer)
  call void @invariant_start_of_global(i32 %n)
  ret void
}

; A byval copy belongs to the caller, so a function that only reads may not write it.
; CHECK-LABEL: define i32 @only_reads(
; CHECK-NOT:   tailrecurse
; CHECK:         call i32 @only_reads(
define i32 @only_reads(ptr byval(i32) align 4 %p) memory(argmem: read) {
  %next = alloca i32
  %n = load i32, ptr %p
  %done = icmp slt i32 %n, 1
  br i1 %done, label %exit, label %again
again:
  %less = sub i32 %n, 2
  store i32 %less, ptr %next
  %r = call i32 @only_reads(ptr byval(i32) align 4 %next)
  ret i32 %r
exit:
  ret i32 %n
}

declare void @read(ptr captures(none))

!0 = !{}
