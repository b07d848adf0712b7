; Right rewrites of branches and loops.
; RUN: lithe prove --timeout=0 --work=5000 %s | FileCheck %s
; CHECK: {{^}}6 proved, 0 refuted, 0 undecided

declare void @use(i8)

define i8 @src_to_select(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi i8 [ %x, %a ], [ %y, %entry ]
  ret i8 %r
}
define i8 @tgt_to_select(i1 %c, i8 %x, i8 %y) {
  %r = select i1 %c, i8 %x, i8 %y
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
  %d = add i8 %x, -1
  %r = icmp ult i8 %d, 2
  ret i1 %r
}

define i8 @src_fixed_count(i8 noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %more, %loop ]
  %more = add i8 %sum, %x
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 100
  br i1 %again, label %loop, label %end
end:
  ret i8 %more
}
define i8 @tgt_fixed_count(i8 noundef %x) {
  %r = mul i8 %x, 100
  ret i8 %r
}

define i8 @src_bounded_count(i8 noundef %x, i8 noundef range(i8 1, 7) %n) {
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
define i8 @tgt_bounded_count(i8 noundef %x, i8 noundef range(i8 1, 7) %n) {
  %r = mul i8 %x, %n
  ret i8 %r
}

define i8 @src_nest() {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %j.next, %latch ]
  br label %inner
inner:
  %j = phi i8 [ %i, %outer ], [ %j.next, %inner ]
  %j.next = add i8 %j, 1
  %low = and i8 %j.next, 3
  %row = icmp eq i8 %low, 0
  br i1 %row, label %latch, label %inner
latch:
  %done = icmp eq i8 %j.next, 12
  br i1 %done, label %end, label %outer
end:
  ret i8 %j
}
define i8 @tgt_nest() {
  ret i8 11
}

define void @src_trap(ptr %p) {
  store i8 1, ptr %p
  call void @llvm.trap()
  unreachable
}
define void @tgt_trap(ptr %p) {
  call void @llvm.trap()
  unreachable
}
