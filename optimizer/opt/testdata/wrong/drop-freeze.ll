define i32 @right(i32 noundef %x, i32 noundef %n) {
  %y = xor i32 %x, %n
  %frozen = freeze i32 %y
  ret i32 %frozen
}

; Wrong: the shift can be poison.
define i32 @wrong(i32 noundef %x, i32 noundef %n) {
  %y = shl i32 %x, %n
  %frozen = freeze i32 %y
  ret i32 %frozen
}
