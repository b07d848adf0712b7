define i64 @right(i32 %x) {
  %half = lshr i32 %x, 1
  %wide = sext i32 %half to i64
  ret i64 %wide
}

; Wrong: the sign bit can be set.
define i64 @wrong(i32 %x) {
  %half = ashr i32 %x, 1
  %wide = sext i32 %half to i64
  ret i64 %wide
}
