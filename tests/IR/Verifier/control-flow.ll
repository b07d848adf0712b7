; Dominance, phis and terminators.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
declare i32 @make()
declare i32 @personality(...)

; CHECK: a definition does not dominate its use
; CHECK: in @one_arm{{$}}
define void @one_arm(i1 %c) {
  br i1 %c, label %arm, label %join
arm:
  %x = call i32 @make()
  br label %join
join:
  %y = add i32 %x, 1
  ret void
}

; CHECK: a definition does not dominate its use
; CHECK: in @own_result{{$}}
define void @own_result() {
  %x = add i32 %x, 1
  ret void
}

; CHECK: a definition does not dominate its use
; CHECK: in @result_on_unwind{{$}}
define void @result_on_unwind() personality ptr @personality {
  %x = invoke i32 @make() to label %done unwind label %pad
pad:
  %e = landingpad i8 cleanup
  %y = add i32 %x, 1
  br label %done
done:
  ret void
}

; CHECK: a phi must have one entry for each edge
; CHECK: in @missing_edge{{$}}
define void @missing_edge(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %x = phi i32 [ 1, %entry ]
  ret void
}

; CHECK: a phi must have one value for all edges
; CHECK: in @two_values{{$}}
define void @two_values(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %x = phi i32 [ 1, %entry ], [ 2, %entry ]
  ret void
}

; CHECK: phis must come first
; CHECK: in @late_phi{{$}}
define void @late_phi() {
entry:
  br label %next
next:
  %a = call i32 @make()
  %x = phi i32 [ 1, %entry ]
  ret void
}

; CHECK: the entry block cannot have predecessors
; CHECK: in @loop_to_entry{{$}}
define void @loop_to_entry() {
entry:
  br label %entry
}

;--- valid.ll
declare i32 @make()
declare i32 @personality(...)

define void @unreachable_cycle() {
  ret void
dead:
  %x = add i32 %y, 1
  %y = add i32 %x, 1
  ret void
}

define void @invoke_into_phi(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %try, label %done
try:
  %x = invoke i32 @make() to label %done unwind label %pad
pad:
  %e = landingpad i8 cleanup
  resume i8 %e
done:
  %r = phi i32 [ 0, %entry ], [ %x, %try ]
  ret void
}
