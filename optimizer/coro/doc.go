// Package coro lowers coroutines to ordinary functions, as LLVM's "Coroutines in LLVM" specifies their intrinsics.
//
// A coroutine is written as one function with suspension points. It becomes a ramp, which runs up to the first
// suspension, and parts that go on from there. What must outlive a suspension moves to a frame.
//
//	define ptr @f(i32 %n) presplitcoroutine {          define ptr @f(i32 %n) {
//	  %frame = call ptr @llvm.coro.begin(...)            %frame = call ptr @llvm.coro.begin(...)
//	  %s = call i8 @llvm.coro.suspend(...)               store @f.resume, @f.destroy and %n in %frame
//	  switch i8 %s, label %leave [...]           =>      ret ptr %frame
//	resume:                                            }
//	  call void @print(i32 %n)                         define internal void @f.resume(ptr %frame) {
//	                                                     %n = load from %frame
//	                                                     call void @print(i32 %n)
//
// The passes, in the order in which they run:
//
//   - coro-early (early.go) lowers the operations on a handle.
//   - coro-split (split.go) builds the frame and the parts.
//   - coro-annotation-elide (annotation.go) and coro-elide (elide.go) move a frame from the heap into its caller.
//   - coro-cleanup (cleanup.go) lowers what was kept for those two.
package coro
