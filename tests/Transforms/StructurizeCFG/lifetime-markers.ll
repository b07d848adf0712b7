; RUN: opt -passes=unify-loop-exits -verify-each -S %s | FileCheck %s --check-prefix=EXITS
; RUN: opt -passes=structurizecfg -verify-each -S %s | FileCheck %s --check-prefix=FLOW

declare void @use(ptr)
declare i1 @more()

; A marker cannot name a phi. If one has to go, none may stay to leave the variable dead.
; EXITS-LABEL: @address_through_phi(
; EXITS-NOT:     @llvm.lifetime
; EXITS:         call void @use(ptr %slot.moved)
; FLOW-LABEL:  @address_through_phi(
; FLOW-NOT:      @llvm.lifetime
; FLOW:          ret void
define void @address_through_phi() {
entry:
  br label %header
header:
  %a = call i1 @more()
  br i1 %a, label %latch, label %done
latch:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @use(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  %b = call i1 @more()
  br i1 %b, label %header, label %again
again:
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @use(ptr %slot)
  br label %done
done:
  ret void
}

; EXITS-LABEL: @address_stays(
; EXITS:         label %loop.exit.guard
; EXITS:         call void @llvm.lifetime.start.p0(ptr %slot)
; FLOW-LABEL:  @address_stays(
; FLOW:          label %Flow
; FLOW:          call void @llvm.lifetime.start.p0(ptr %slot)
define void @address_stays() {
entry:
  %slot = alloca i32
  br label %header
header:
  %a = call i1 @more()
  br i1 %a, label %latch, label %done
latch:
  %b = call i1 @more()
  br i1 %b, label %header, label %again
again:
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @use(ptr %slot)
  br label %done
done:
  ret void
}
