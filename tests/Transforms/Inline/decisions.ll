; RUN: opt -passes=inline -S %s | FileCheck %s --check-prefixes=CHECK,COST
; RUN: opt -passes=always-inline -S %s | FileCheck %s --check-prefixes=CHECK,ONLY
; RUN: opt -passes=inline -inline-threshold=0 -S %s | FileCheck %s --check-prefixes=CHECK,ZERO

declare void @work()

define void @mostly_idle(i1 %busy) {
  br i1 %busy, label %lots, label %done
lots:
  call void @work()
  call void @work()
  call void @work()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @known_argument(
; COST-NEXT: ret void
; ZERO-NEXT: ret void
; ONLY-NEXT: call void @mostly_idle
define void @known_argument() {
  call void @mostly_idle(i1 false)
  ret void
}

; CHECK-LABEL: @unknown_argument(
; COST-NEXT: br i1 %busy, label %lots.i, label %mostly_idle.exit
; ZERO-NEXT: call void @mostly_idle
define void @unknown_argument(i1 %busy) {
  call void @mostly_idle(i1 %busy)
  ret void
}

; CHECK-NOT: @forced
define internal i8 @forced(i8 %x) alwaysinline {
  %r = add i8 %x, 1
  ret i8 %r
}

; CHECK-LABEL: @calls_forced(
; CHECK-NEXT: ret i8 5
define i8 @calls_forced() {
  %r = call i8 @forced(i8 4)
  ret i8 %r
}

define weak void @replaceable() {
  ret void
}

define void @refused() noinline {
  ret void
}

define void @needs_more() "target-features"="+avx" {
  ret void
}

define void @endless() {
  call void @endless()
  ret void
}

; CHECK-LABEL: @must_not(
; CHECK-NEXT: call void @replaceable()
; CHECK-NEXT: call void @refused()
; CHECK-NEXT: call void @needs_more()
; CHECK-NEXT: call void @endless()
define void @must_not() {
  call void @replaceable()
  call void @refused()
  call void @needs_more()
  call void @endless()
  ret void
}
