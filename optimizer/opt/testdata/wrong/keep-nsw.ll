define i32 @right(i32 %a, i32 %b, i32 %c) {
  %ab = add nuw i32 %a, %b
  %sum = add nuw i32 %ab, %c
  ret i32 %sum
}

; Wrong: b + c can overflow where the whole sum does not.
define i32 @wrong(i32 %a, i32 %b, i32 %c) {
  %ab = add nsw i32 %a, %b
  %sum = add nsw i32 %ab, %c
  ret i32 %sum
}
