define i32 @right(i32 %x, i32 %y) {
entry:
  %go = icmp ne i32 %y, 0
  br i1 %go, label %then, label %done
then:
  %value = udiv i32 %x, 7
  br label %done
done:
  %result = phi i32 [ %value, %then ], [ 0, %entry ]
  ret i32 %result
}

; Wrong: the branch guards against division by zero.
define i32 @wrong(i32 %x, i32 %y) {
entry:
  %go = icmp ne i32 %y, 0
  br i1 %go, label %then, label %done
then:
  %value = udiv i32 %x, %y
  br label %done
done:
  %result = phi i32 [ %value, %then ], [ 0, %entry ]
  ret i32 %result
}
