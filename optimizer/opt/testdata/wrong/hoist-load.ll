define i32 @right(ptr noalias %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p
  %value = load i32, ptr %q
  ret i32 %value
}

; Wrong: the pointers can be equal.
define i32 @wrong(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p
  %value = load i32, ptr %q
  ret i32 %value
}
