; The rewrite is not right. The pointers are narrow so that the solver soon finds out that they are into one object.
; RUN: not lithe prove --timeout=0 --work=400 %s | FileCheck %s
; CHECK: @src is undecided: it may depend on

target datalayout = "p:16:16"

declare i8 @peek(ptr) memory(argmem: read)

; Only %p may be used to read what has been written through it.
define i8 @src(ptr noalias noundef %p, ptr noundef %q) {
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %next = getelementptr i8, ptr %p, i16 1
  store i8 0, ptr %next
  %r = call i8 @peek(ptr %p)
  ret i8 %r
}
define i8 @tgt(ptr noalias noundef %p, ptr noundef %q) {
  %next = getelementptr i8, ptr %p, i16 1
  store i8 0, ptr %next
  %same = icmp eq ptr %p, %q
  %either = select i1 %same, ptr %q, ptr %p
  %r = call i8 @peek(ptr %either)
  ret i8 %r
}
