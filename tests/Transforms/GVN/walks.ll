; RUN: opt -passes=gvn -verify-each -check-semantics -S %s | FileCheck %s --check-prefixes=CHECK,AGAIN
; RUN: opt -passes='gvn<no-fixpoint>' -verify-each -check-semantics -S %s | FileCheck %s --check-prefixes=CHECK,ONCE

; Only a second walk sees that the phi has one value.
; CHECK-LABEL: @back_edge(
; AGAIN: ret i8 %x
; ONCE:  ret i8 %v
define i8 @back_edge(i8 %x, ptr %p) {
entry:
  br label %loop
loop:
  %v = phi i8 [ %x, %entry ], [ %same, %loop ]
  %same = or i8 %x, 0
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %done
done:
  ret i8 %v
}

; Dead code is always worth another walk: the store no longer hides the value of the load.
; CHECK-LABEL: @dead_store_in_loop(
; CHECK: ret i8 1
define i8 @dead_store_in_loop(ptr noalias %p, ptr %q, i8 %x) {
entry:
  store i8 1, ptr %p
  br label %loop
loop:
  %v = load i8, ptr %p
  %never = icmp ult i8 %x, 0
  br i1 %never, label %writes, label %latch
writes:
  store i8 %x, ptr %p
  br label %latch
latch:
  %more = load volatile i1, ptr %q
  br i1 %more, label %loop, label %done
done:
  ret i8 %v
}
