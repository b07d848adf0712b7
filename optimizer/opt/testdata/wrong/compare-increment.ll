define i1 @right(i64 %x) {
  %next = add nsw i64 %x, 1
  %grew = icmp sgt i64 %next, %x
  ret i1 %grew
}

; Wrong: the largest number wraps.
define i1 @wrong(i64 %x) {
  %next = add i64 %x, 1
  %grew = icmp sgt i64 %next, %x
  ret i1 %grew
}
