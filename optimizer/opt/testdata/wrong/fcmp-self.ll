define i1 @right(float %x) {
  %same = fcmp ueq float %x, %x
  ret i1 %same
}

; Wrong: a NaN is not equal to itself.
define i1 @wrong(float %x) {
  %same = fcmp oeq float %x, %x
  ret i1 %same
}
