; A load that may be from address 0 moves only into callers for which that is an address too.
; RUN: opt -passes=argpromotion -verify-each -S %s | FileCheck %s

; CHECK: define internal i32 @stays(ptr %p)
define internal i32 @stays(ptr %p) null_pointer_is_valid {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @ordinary() {
  %v = call i32 @stays(ptr null)
  ret i32 %v
}

; CHECK: define internal i32 @moves(i32 %p.0.val)
define internal i32 @moves(ptr %p) null_pointer_is_valid {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @firmware() null_pointer_is_valid {
  %v = call i32 @moves(ptr null)
  ret i32 %v
}
