; RUN: opt -passes=tailcallelim -S %s | FileCheck %s
; "tail" promises that the callee does not reach into the caller's frame.

; The list points at the caller's variadic arguments, wherever the list itself is kept.
; CHECK-LABEL: @variadic(
; CHECK-NEXT: tail call void @use(ptr null)
; CHECK: {{^}}  call void @use(ptr %list)
define void @variadic(ptr %list, ...) {
  call void @use(ptr null)
  call void @llvm.va_start(ptr %list)
  call void @use(ptr %list)
  ret void
}

; CHECK-LABEL: @frame_address(
; CHECK: {{^}}  call void @use(ptr %frame)
define void @frame_address() {
  %frame = call ptr @llvm.frameaddress(i32 0)
  call void @use(ptr %frame)
  ret void
}

; The callee gets a copy.
; CHECK-LABEL: @by_value(
; CHECK: tail call void @take(ptr byval(i32) %slot)
define void @by_value() {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @take(ptr byval(i32) %slot)
  ret void
}

; After the store, any call can find the slot, also in later blocks.
; CHECK-LABEL: @escapes(
; CHECK: tail call void @use(ptr null)
; CHECK: {{^}}  call void @use(ptr %out)
; CHECK: tail call i32 @pure(i32 %n)
define i32 @escapes(ptr %out, i32 %n) {
  %slot = alloca [2 x i32]
  call void @use(ptr null)
  %second = getelementptr i32, ptr %slot, i64 1
  store ptr %second, ptr %out
  br label %later
later:
  call void @use(ptr %out)
  %r = call i32 @pure(i32 %n)
  ret i32 %r
}

; A longjmp must find each call's own frame.
; CHECK-LABEL: @jumps_back(
; CHECK: tail call void @jumps_back(
define void @jumps_back(ptr %buffers, i32 %n) {
  %again = call i32 @setjmp(ptr %buffers) returns_twice
  %done = icmp eq i32 %n, %again
  br i1 %done, label %end, label %deeper
deeper:
  %next = getelementptr [200 x i8], ptr %buffers, i64 1
  %less = sub i32 %n, 1
  tail call void @jumps_back(ptr %next, i32 %less)
  ret void
end:
  ret void
}

declare void @use(ptr)
declare void @take(ptr byval(i32))
declare i32 @pure(i32) memory(none)
declare i32 @setjmp(ptr)
