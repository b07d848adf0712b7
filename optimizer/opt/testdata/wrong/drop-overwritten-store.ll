define void @right(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  store i64 1, ptr %p
  ret void
}

; Wrong: the second store covers only half of the first.
define void @wrong(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  store i16 1, ptr %p
  ret void
}
