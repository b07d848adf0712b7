define double @right(double %x) {
  %sum = fadd nsz double %x, 0.0
  ret double %sum
}

; Wrong: -0.0 + 0.0 is 0.0.
define double @wrong(double %x) {
  %sum = fadd double %x, 0.0
  ret double %sum
}
