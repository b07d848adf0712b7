declare i32 @hash(i32) memory(none) nounwind willreturn
declare i32 @next(i32)

define i32 @right(i32 %x) {
  %first = call i32 @hash(i32 %x)
  %second = call i32 @hash(i32 %x)
  %sum = add i32 %first, %second
  ret i32 %sum
}

; Wrong: the callee has side effects.
define i32 @wrong(i32 %x) {
  %first = call i32 @next(i32 %x)
  %second = call i32 @next(i32 %x)
  %sum = add i32 %first, %second
  ret i32 %sum
}
