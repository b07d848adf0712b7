; RUN: opt -passes='inline<O3;threshold=0;hot-callsite-threshold=200>' -verify-each -check-semantics -S %s | FileCheck %s --check-prefixes=CHECK,DEFAULT
; RUN: opt -passes='inline<O3;threshold=0;hot-callsite-threshold=200>' -hot-callsite-rel-freq=20 -S %s | FileCheck %s --check-prefixes=CHECK,LOWER
; A call in a single loop is hot if the loop is expected to run long.

declare i32 @read()

define i32 @next() {
  %skipped = call i32 @read()
  %also = call i32 @read()
  %c = call i32 @read()
  ret i32 %c
}

; CHECK-LABEL: @scanner(
; CHECK-COUNT-3: call i32 @read()
define void @scanner() {
  br label %loop
loop:
  %c = call i32 @next()
  switch i32 %c, label %exit [ i32 9, label %loop  i32 10, label %loop  i32 32, label %loop ]
exit:
  ret void
}

; CHECK-LABEL: @plain_loop(
; DEFAULT: call i32 @next()
; LOWER-COUNT-3: call i32 @read()
define void @plain_loop() {
  br label %loop
loop:
  %c = call i32 @next()
  %again = icmp eq i32 %c, 32
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @weighted_loop(
; CHECK-COUNT-3: call i32 @read()
define void @weighted_loop() {
  br label %loop
loop:
  %c = call i32 @next()
  %again = icmp eq i32 %c, 32
  br i1 %again, label %loop, label %exit, !prof !0
exit:
  ret void
}

!0 = !{!"branch_weights", i32 100, i32 1}
