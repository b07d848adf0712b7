define i1 @right(i1 %c, i1 noundef %x) {
  %both = select i1 %c, i1 %x, i1 false
  ret i1 %both
}

; Wrong: the select hides poison in %x.
define i1 @wrong(i1 %c, i1 %x) {
  %both = select i1 %c, i1 %x, i1 false
  ret i1 %both
}
