; What cannot be lowered stops the pipeline, with its name or the reason.
; RUN: split-file %s %t

;--- async.ll
; RUN: not opt -passes=coro-split -disable-output %t/async.ll 2>&1 | FileCheck %t/async.ll
; CHECK: cannot lower the coroutine code in @f: llvm.coro.id.async is not implemented in lithe
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id.async(i32 16, i32 16, i32 0, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  ret ptr null
}

;--- custom.ll
; RUN: not opt -passes=coro-split -disable-output %t/custom.ll 2>&1 | FileCheck %t/custom.ll
; CHECK: cannot lower the coroutine code in @f: llvm.coro.begin.custom.abi is not implemented in lithe
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  call ptr @llvm.coro.begin.custom.abi(token %id, ptr null, i32 0)
  ret ptr null
}

;--- swifterror.ll
; RUN: not opt -passes=coro-split -disable-output %t/swifterror.ll 2>&1 | FileCheck %t/swifterror.ll
; CHECK: cannot lower the coroutine code in @f: a swifterror value across a suspension is not implemented
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %e = alloca swifterror ptr
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  load volatile ptr, ptr %e
  ret ptr null
}

;--- begins.ll
; RUN: not opt -passes=coro-split -disable-output %t/begins.ll 2>&1 | FileCheck %t/begins.ll
; CHECK: cannot lower the coroutine code in @f: there must be one llvm.coro.begin
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call ptr @llvm.coro.begin(token %id, ptr null)
  ret ptr null
}

;--- unbegun.ll
; RUN: not opt -passes=coro-split -disable-output %t/unbegun.ll 2>&1 | FileCheck %t/unbegun.ll
; CHECK: cannot lower the coroutine code in @f: a suspension can be reached without llvm.coro.begin
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br i1 %c, label %begin, label %wait
begin:
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  br label %wait
wait:
  call i8 @llvm.coro.suspend(token none, i1 false)
  ret ptr null
}

;--- again.ll
; RUN: not opt -passes=coro-split -disable-output %t/again.ll 2>&1 | FileCheck %t/again.ll
; CHECK: cannot lower the coroutine code in @f: llvm.coro.begin can run again
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br label %loop
loop:
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  br i1 %c, label %loop, label %end
end:
  ret ptr null
}

;--- promise.ll
; RUN: not opt -passes=coro-split -disable-output %t/promise.ll 2>&1 | FileCheck %t/promise.ll
; CHECK: cannot lower the coroutine code in @f: the promise must be an alloca
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr %p, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  ret ptr null
}

;--- final.ll
; RUN: not opt -passes=coro-split -disable-output %t/final.ll 2>&1 | FileCheck %t/final.ll
; CHECK: cannot lower the coroutine code in @f: llvm.coro.suspend has a variable argument
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 %c)
  ret ptr null
}

;--- align.ll
; RUN: not opt -passes=coro-split -disable-output %t/align.ll 2>&1 | FileCheck %t/align.ll
; CHECK: cannot lower the coroutine code in @f: llvm.coro.id has an alignment that is no power of two
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 12, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  ret ptr null
}

;--- save.ll
; RUN: not opt -passes=coro-split -disable-output %t/save.ll 2>&1 | FileCheck %t/save.ll
; CHECK: cannot lower the coroutine code in @f: each llvm.coro.suspend needs an llvm.coro.save of its own
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %save = call token @llvm.coro.save(ptr null)
  call i8 @llvm.coro.suspend(token %save, i1 false)
  call i8 @llvm.coro.suspend(token %save, i1 false)
  ret ptr null
}

;--- dynamic.ll
; RUN: not opt -passes=coro-split -disable-output %t/dynamic.ll 2>&1 | FileCheck %t/dynamic.ll
; CHECK: cannot lower the coroutine code in @f: an alloca of variable size
declare void @use(...)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %a = alloca i8, i1 %c
  call void (...) @use(ptr %a)
  call i8 @llvm.coro.suspend(token none, i1 false)
  ret ptr null
}

;--- scalable.ll
; RUN: not opt -passes=coro-split -disable-output %t/scalable.ll 2>&1 | FileCheck %t/scalable.ll
; CHECK: cannot lower the coroutine code in @f: a token, or another value that has no fixed size
declare void @use(...)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %v = load <vscale x 1 x i8>, ptr %p
  call i8 @llvm.coro.suspend(token none, i1 false)
  call void (...) @use(<vscale x 1 x i8> %v)
  ret ptr null
}

;--- chosen.ll
; RUN: not opt -passes=coro-split -disable-output %t/chosen.ll 2>&1 | FileCheck %t/chosen.ll
; CHECK: cannot lower the coroutine code in @f: an address of a variable that moves to the frame is chosen before
declare void @use(...)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %a = alloca i8
  %either = select i1 %c, ptr %a, ptr %p
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void (...) @use(ptr %either)
  call i8 @llvm.coro.suspend(token none, i1 false)
  ret ptr null
}

;--- label.ll
; RUN: not opt -passes=coro-split -disable-output %t/label.ll 2>&1 | FileCheck %t/label.ll
; CHECK: cannot lower the coroutine code in @f: the address of a block that runs after a suspension
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  indirectbr ptr blockaddress(@f, %next), [label %next]
next:
  ret ptr null
}

;--- mixed.ll
; RUN: not opt -passes=coro-split -disable-output %t/mixed.ll 2>&1 | FileCheck %t/mixed.ll
; CHECK: cannot lower the coroutine code in @f: with llvm.coro.id, each suspension must be an llvm.coro.suspend
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void (...) @llvm.coro.suspend.retcon.isVoid()
  ret ptr null
}

;--- switched.ll
; RUN: not opt -passes=coro-split -disable-output %t/switched.ll 2>&1 | FileCheck %t/switched.ll
; CHECK: cannot lower the coroutine code in @f: llvm.coro.suspend cannot be used with returned continuations
declare ptr @prototype(ptr)
declare ptr @allocate(i32)
declare void @release(ptr)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %p, ptr @prototype, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  ret ptr null
}

;--- prototype.ll
; RUN: not opt -passes=coro-split -disable-output %t/prototype.ll 2>&1 | FileCheck %t/prototype.ll
; CHECK: cannot lower the coroutine code in @f: the prototype of llvm.coro.id.retcon is no function of the right type
declare ptr @prototype(ptr)
declare ptr @allocate(i32)
declare void @release(ptr)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %p, ptr @release, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  ret ptr null
}

;--- yields.ll
; RUN: not opt -passes=coro-split -disable-output %t/yields.ll 2>&1 | FileCheck %t/yields.ll
; CHECK: cannot lower the coroutine code in @f: the values that are yielded, received or returned do not have the types
declare ptr @prototype(ptr)
declare ptr @allocate(i32)
declare void @release(ptr)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %p, ptr @prototype, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void (...) @llvm.coro.suspend.retcon.isVoid(i32 1)
  ret ptr null
}

;--- buffer.ll
; RUN: not opt -passes=coro-split -disable-output %t/buffer.ll 2>&1 | FileCheck %t/buffer.ll
; CHECK: cannot lower the coroutine code in @f: the buffer has room for neither
declare ptr @prototype(ptr)
declare ptr @allocate(i32)
declare void @release(ptr)
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 4, i32 8, ptr %p, ptr @prototype, ptr @allocate, ptr @release)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void (...) @llvm.coro.suspend.retcon.isVoid()
  store i8 0, ptr %p
  ret ptr null
}

;--- restored.ll
; The stack is restored only as far as the alloca.
; RUN: not opt -passes=coro-split -disable-output %t/restored.ll 2>&1 | FileCheck %t/restored.ll
; CHECK: cannot lower the coroutine code in @f: an alloca of variable size, or in a loop, lives across a suspension
define ptr @f(ptr %p, i32 %n) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %array = alloca i8, i32 %n
  store ptr %array, ptr %p
  %stack = call ptr @llvm.stacksave()
  call void @llvm.stackrestore(ptr %stack)
  call i8 @llvm.coro.suspend(token none, i1 false)
  ret ptr null
}

;--- published.ll
; RUN: not opt -passes=coro-split -disable-output %t/published.ll 2>&1 | FileCheck %t/published.ll
; CHECK: in @f: the address of a variable that moves to the frame is stored before llvm.coro.begin
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %a = alloca i32
  store ptr %a, ptr %p
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  load volatile i32, ptr %a
  ret ptr null
}

;--- reloaded.ll
; RUN: not opt -passes=coro-split -disable-output %t/reloaded.ll 2>&1 | FileCheck %t/reloaded.ll
; CHECK: in @f: the address of a variable that moves to the frame is stored before llvm.coro.begin
define ptr @f(ptr %p, i1 %c) presplitcoroutine {
  %a = alloca i32
  %holder = alloca ptr
  store ptr %a, ptr %holder
  %again = load ptr, ptr %holder
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  store i32 1, ptr %again
  call i8 @llvm.coro.suspend(token none, i1 false)
  load volatile i32, ptr %a
  ret ptr null
}

;--- kept.ll
; RUN: not opt -passes=coro-split -disable-output %t/kept.ll 2>&1 | FileCheck %t/kept.ll
; CHECK: in @f: the address of a variable {{.*}} before llvm.coro.begin, or passed to a call that may keep it
declare void @keep(ptr)
declare void @use_kept()
define ptr @f() presplitcoroutine {
  %a = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  call void @keep(ptr %a)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call i8 @llvm.coro.suspend(token none, i1 false)
  call void @use_kept()
  ret ptr null
}

;--- kept-promise.ll
; RUN: not opt -passes=coro-early -disable-output %t/kept-promise.ll 2>&1 | FileCheck %t/kept-promise.ll
; CHECK: in @f: the address of a variable {{.*}} before llvm.coro.begin, or passed to a call that may keep it
declare ptr @identity(ptr captures(ret: address, provenance))
define ptr @f() presplitcoroutine {
  %promise = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %same = call ptr @identity(ptr %promise)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  store i32 1, ptr %same
  ret ptr null
}

;--- after-end.ll
; The frame may be gone when the ramp reads the variable, and the stack is gone when the part does.
; RUN: not opt -passes=coro-split -disable-output %t/after-end.ll 2>&1 | FileCheck %t/after-end.ll
; CHECK: in @f: an escaping variable that may be needed after a suspension is used after llvm.coro.end
declare void @keep(ptr)
declare void @use_kept()
define ptr @f(ptr %p) presplitcoroutine {
  %a = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void @keep(ptr %a)
  %save = call token @llvm.coro.save(ptr %frame)
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s, label %leave [ i8 0, label %resume ]
resume:
  call void @use_kept()
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  %last = load i32, ptr %a
  store i32 %last, ptr %p
  ret ptr %frame
}
