; RUN: opt -passes=ipsccp -verify-each -S < %s | FileCheck %s
; A function's attributes stay true when it is fitted to its calls.

@g = global i32 0

; The call may be hoisted above its condition, where a range would make it undefined.
; CHECK: define internal i32 @speculatable(i32 noundef %x)
; CHECK-NEXT: add i32 %x, 1
define internal i32 @speculatable(i32 noundef %x) speculatable memory(none) nounwind willreturn {
  %y = add i32 %x, 1
  ret i32 %y
}

; CHECK: Function Attrs: memory(write, {{.*}})
; CHECK-NEXT: define internal void @vector(
define internal void @vector(<2 x ptr> %pointers, i32 %i) memory(argmem: write) {
  %p = extractelement <2 x ptr> %pointers, i32 %i
  store i32 1, ptr %p
  ret void
}

; CHECK: define internal void @initializes(ptr %p)
; CHECK-NEXT: store i32 1, ptr @g
define internal void @initializes(ptr initializes((0, 4)) %p) {
  store i32 1, ptr %p
  ret void
}

; CHECK: call void @initializes(ptr @g)
define i32 @caller(i32 noundef %x) {
  call void @vector(<2 x ptr> <ptr @g, ptr @g>, i32 %x)
  call void @initializes(ptr initializes((0, 4)) @g)
  %small = icmp ult i32 %x, 10
  br i1 %small, label %then, label %else
then:
  %r = call i32 @speculatable(i32 %x)
  ret i32 %r
else:
  ret i32 0
}
