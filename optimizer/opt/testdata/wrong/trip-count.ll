define void @right(ptr %p, i64 %n) {
entry:
  %bound = or i64 %n, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr i32, ptr %p, i64 %i
  store i32 77, ptr %slot
  %next = add i64 %i, 2
  %again = icmp ule i64 %next, %bound
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Wrong: the last iteration is lost. An even counter never equals an odd bound.
define void @wrong(ptr %p, i64 %n) {
entry:
  %bound = or i64 %n, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr i32, ptr %p, i64 %i
  store i32 77, ptr %slot
  %next = add i64 %i, 1
  %again = icmp ule i64 %next, %bound
  br i1 %again, label %loop, label %done
done:
  ret void
}
