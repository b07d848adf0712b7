declare void @register(ptr)
declare void @work()

define i32 @right() {
  %slot = alloca i32
  call void @register(ptr captures(none) %slot)
  store i32 5, ptr %slot
  call void @work()
  %value = load i32, ptr %slot
  ret i32 %value
}

; Wrong: the slot has escaped to the callee.
define i32 @wrong() {
  %slot = alloca i32
  call void @register(ptr %slot)
  store i32 5, ptr %slot
  call void @work()
  %value = load i32, ptr %slot
  ret i32 %value
}
