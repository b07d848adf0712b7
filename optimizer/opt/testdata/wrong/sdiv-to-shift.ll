define i32 @right(i32 %x) {
  %q = sdiv exact i32 %x, 8
  ret i32 %q
}

; Wrong: a shift rounds a negative number the other way.
define i32 @wrong(i32 %x) {
  %q = sdiv i32 %x, 8
  ret i32 %q
}
