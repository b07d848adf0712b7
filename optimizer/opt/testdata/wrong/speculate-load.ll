define i32 @right(ptr align 4 dereferenceable(4) %p) {
entry:
  %go = icmp ne ptr %p, null
  br i1 %go, label %then, label %done
then:
  %value = load i32, ptr %p
  br label %done
done:
  %result = phi i32 [ %value, %then ], [ 0, %entry ]
  ret i32 %result
}

; Wrong: the branch guards against null.
define i32 @wrong(ptr %p) {
entry:
  %go = icmp ne ptr %p, null
  br i1 %go, label %then, label %done
then:
  %value = load i32, ptr %p
  br label %done
done:
  %result = phi i32 [ %value, %then ], [ 0, %entry ]
  ret i32 %result
}
