; RUN: opt -passes=early-cse -check-semantics -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: opt -passes='early-cse<memssa>' -check-semantics -S %s | FileCheck %s --check-prefixes=CHECK,MEMSSA

; CHECK-LABEL: @overwritten_and_forwarded(
; CHECK-NEXT: store i32 2, ptr %p
; CHECK-NEXT: ret i32 2
define i32 @overwritten_and_forwarded(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @past_other_memory(
; PLAIN: ret i32 %v
; MEMSSA: ret i32 1
define i32 @past_other_memory(ptr noalias %p, ptr %q, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %side, label %join
side:
  store i32 2, ptr %q
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @written_on_back_edge(
; CHECK: ret i32 %v
define i32 @written_on_back_edge(ptr %p) {
  store i32 1, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  store i32 0, ptr %p
  %c = icmp ne i32 %v, 0
  br i1 %c, label %loop, label %end
end:
  ret i32 %v
}

; CHECK-LABEL: @volatile_and_acquire(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: load volatile
; CHECK-NEXT: load atomic
; CHECK-NEXT: %v = load i32
define i32 @volatile_and_acquire(ptr %p, ptr %flag) {
  store i32 1, ptr %p
  %u = load volatile i32, ptr %p
  %f = load atomic i32, ptr %flag acquire, align 4
  %v = load i32, ptr %p
  ret i32 %v
}
