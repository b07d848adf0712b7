define i64 @right(i64 %x) {
  %up = shl nuw i64 %x, 1
  %down = lshr i64 %up, 1
  ret i64 %down
}

; Wrong: the top bit is lost.
define i64 @wrong(i64 %x) {
  %up = shl i64 %x, 1
  %down = lshr i64 %up, 1
  ret i64 %down
}
