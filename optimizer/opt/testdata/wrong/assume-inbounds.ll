define i8 @right(ptr dereferenceable(1) %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  %value = load i8, ptr %q
  ret i8 %value
}

; Wrong: the pointer need not stay in its object.
define ptr @wrong(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  ret ptr %q
}
