; RUN: opt -passes=gvn -S %s | FileCheck %s --check-prefixes=CHECK,SUM,MOVED,WHOLE,FOUND
; RUN: opt -passes=gvn -enable-pre=false -S %s | FileCheck %s --check-prefixes=CHECK,NOSUM,STAYS
; RUN: opt -passes=gvn -enable-load-pre=false -S %s | FileCheck %s --check-prefixes=CHECK,SUM,STAYS
; RUN: opt -passes=gvn -enable-split-backedge-in-load-pre -S %s | FileCheck %s --check-prefixes=CHECK,SPLIT
; RUN: opt -passes='gvn<split-backedge-load-pre>' -enable-load-in-loop-pre=false -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,MOVED,WHOLE
; RUN: opt -passes=gvn -memdep-block-scan-limit=1 -S %s | FileCheck %s --check-prefixes=CHECK,LOST
; RUN: opt -passes=gvn -memdep-block-number-limit=1 -S %s | FileCheck %s --check-prefixes=CHECK,STAYS
; RUN: opt -passes=gvn -pass-remarks=gvn -pass-remarks-missed=gvn -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REMARK

; REMARK: load eliminated by PRE
; REMARK: load of type i16 eliminated
; REMARK: load of type i8 not eliminated because it is clobbered by store

; CHECK-LABEL: @partly_redundant(
; SUM:   %sum.pre-phi = phi
; MOVED: %v = phi i8
; STAYS: %v = load
; NOSUM: %sum = add
define i8 @partly_redundant(i1 %c, ptr %p, i8 %x) {
entry:
  br i1 %c, label %writes, label %skips
writes:
  %early = add i8 %x, 1
  store i8 %early, ptr %p
  br label %join
skips:
  br label %join
join:
  %v = load i8, ptr %p
  %sum = add i8 %x, 1
  %r = xor i8 %v, %sum
  ret i8 %r
}

; CHECK-LABEL: @back_edge(
; WHOLE: %v = load
; SPLIT: %v = phi
; SPLIT: %v.pre = load
define void @back_edge(ptr %p, ptr %q) {
entry:
  store i8 1, ptr %p
  br label %loop
loop:
  %v = load i8, ptr %p
  store i8 0, ptr %q
  %more = icmp eq i8 %v, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @far(
; FOUND: ret i16 1
; LOST:  ret i16 %v
define i16 @far(ptr noalias %p, ptr %q) {
  store i16 1, ptr %p
  store volatile i8 2, ptr %q
  store volatile i8 3, ptr %q
  %v = load i16, ptr %p
  ret i16 %v
}

; CHECK-LABEL: @clobbered(
; CHECK: ret i8 %v
define i8 @clobbered(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
