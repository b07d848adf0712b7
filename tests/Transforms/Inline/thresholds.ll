; Each caller makes one call that costs 210, and each flag moves the threshold of one kind of call across that.
; RUN: opt -passes='inline<O3>' -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN,HINT,NOCOLD,NORARE,HOT
; RUN: opt -passes=inline -inlinedefault-threshold=100 -S %s | FileCheck %s --check-prefixes=CHECK,NOPLAIN,HINT,NOCOLD,NORARE,NOHOT
; RUN: opt -passes='inline<O3>' -inlinedefault-threshold=100 -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN,HINT,NOCOLD,NORARE,HOT
; RUN: opt -passes='inline<threshold=100;hint-threshold=100>' -S %s | FileCheck %s --check-prefixes=CHECK,NOPLAIN,NOHINT,NOCOLD,NORARE,NOHOT
; RUN: opt -passes=inline -inlinecold-threshold=200 -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN,HINT,COLD,NORARE,HOT
; RUN: opt -passes=inline -inline-cold-callsite-threshold=200 -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN,HINT,NOCOLD,RARE,HOT
; RUN: opt -passes=inline -inline-threshold=200 -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN,HINT,COLD,RARE,HOT,SIZE
; RUN: opt -passes=inline -inline-threshold=200 -inline-cold-callsite-threshold=0 -S %s | FileCheck %s --check-prefixes=CHECK,PLAIN,HINT,COLD,NORARE,HOT
; RUN: opt -passes='inline<O3>' -inline-threshold=100 -S %s | FileCheck %s --check-prefixes=CHECK,NOPLAIN,HINT,NOCOLD,NORARE,NOHOT
; RUN: opt -passes='inline<O3>' -inline-threshold=100 -locally-hot-callsite-threshold=200 -S %s | FileCheck %s --check-prefixes=CHECK,NOPLAIN,HINT,NOCOLD,NORARE,HOT
; RUN: opt -passes=inline -S %s | FileCheck %s --check-prefixes=NOSIZE,LAST
; RUN: opt -passes=inline -inline-last-call-bonus=0 -S %s | FileCheck %s --check-prefix=NOLAST

declare void @work()

define void @body() {
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  ret void
}

define void @hinted_body() inlinehint {
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  ret void
}

define void @cold_body() cold {
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  ret void
}

define internal void @local_body() cold {
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  ret void
}

; CHECK-LABEL: @plain(
; PLAIN: call void @work(
; NOPLAIN: call void @body(
define void @plain() {
  call void @body()
  ret void
}

; CHECK-LABEL: @hinted(
; HINT: call void @work(
; NOHINT: call void @hinted_body(
define void @hinted() {
  call void @hinted_body()
  ret void
}

; CHECK-LABEL: @cold(
; COLD: call void @work(
; NOCOLD: call void @cold_body(
define void @cold() {
  call void @cold_body()
  ret void
}

; CHECK-LABEL: @rare(
; RARE: call void @work(
; NORARE: call void @body(
define void @rare(i1 %c) {
  br i1 %c, label %seldom, label %done, !prof !0
seldom:
  call void @body()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @nested_loops(
; HOT: call void @work(
; NOHOT: call void @body(
define void @nested_loops(i1 %again) {
  br label %outer
outer:
  br label %inner
inner:
  call void @body()
  br i1 %again, label %inner, label %latch
latch:
  br i1 %again, label %outer, label %done
done:
  ret void
}

; SIZE-LABEL: @small(
; SIZE-NEXT: call void @work
; NOSIZE-LABEL: @small(
; NOSIZE-NEXT: call void @body
; NOSIZE-LABEL: @smallest(
; NOSIZE-NEXT: call void @hinted_body
define void @small() optsize {
  call void @body()
  ret void
}

define void @smallest() minsize {
  call void @hinted_body()
  ret void
}

; LAST-LABEL: @only_call(
; LAST-NEXT: call void @work
; NOLAST-LABEL: @only_call(
; NOLAST-NEXT: call void @local_body
define void @only_call() {
  call void @local_body()
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 100}
