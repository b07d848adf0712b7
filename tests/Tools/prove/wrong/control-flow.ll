; Wrong rewrites of branches and loops.
; RUN: not lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}0 proved, 6 refuted, 0 undecided

declare void @use(i8)

; A branch on poison is undefined.
define i8 @src_to_branch(i1 %c, i8 %x, i8 %y) {
  %r = select i1 %c, i8 %x, i8 %y
  ret i8 %r
}
define i8 @tgt_to_branch(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi i8 [ %x, %a ], [ %y, %entry ]
  ret i8 %r
}

define i1 @src_switch(i8 %x) {
  switch i8 %x, label %other [ i8 1, label %low i8 2, label %low ]
low:
  ret i1 true
other:
  ret i1 false
}
define i1 @tgt_switch(i8 %x) {
  %r = icmp ult i8 %x, 3
  ret i1 %r
}

define i8 @src_late_round(i8 noundef %x, i8 noundef range(i8 1, 10) %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %more, %loop ]
  %more = add i8 %sum, %x
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i8 %more
}
define i8 @tgt_late_round(i8 noundef %x, i8 noundef range(i8 1, 10) %n) {
  %m = and i8 %n, 7
  %r = mul i8 %x, %m
  ret i8 %r
}

define void @src_in_a_loop_that_may_not_end(i1 %c) {
entry:
  br label %loop
loop:
  call void @use(i8 1)
  br i1 %c, label %loop, label %end
end:
  ret void
}
define void @tgt_in_a_loop_that_may_not_end(i1 %c) {
entry:
  br label %loop
loop:
  call void @use(i8 2)
  br i1 %c, label %loop, label %end
end:
  ret void
}

define void @src_trap() {
  call void @llvm.trap()
  unreachable
}
define void @tgt_trap() {
  ret void
}

define void @src_side_effect() {
  call void @llvm.sideeffect()
  call void @use(i8 1)
  ret void
}
define void @tgt_side_effect() {
  call void @llvm.sideeffect()
  ret void
}
