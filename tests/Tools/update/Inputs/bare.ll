; A comment that must stay.
define i32 @spill(i32 %x) {
  %slot = alloca i32
  %1 = mul i32 %x, 3
  store i32 %1, ptr %slot
  %2 = load i32, ptr %slot
  %3 = xor i32 %2, %x
  ret i32 %3
}
