; RUN: opt -passes='simplifycfg<hoist-common-insts;sink-common-insts>' -verify-each -S %s | FileCheck %s
; Equal calls stay apart where the verifier ties an operand to one of them.

declare void @work()
declare void @fill(ptr, ptr)
declare void @consume(ptr preallocated(i32))
declare void @consume_too(ptr preallocated(i32))

; CHECK-LABEL: @any_pointer(
; CHECK: phi ptr
define void @any_pointer(i1 %c, ptr %guard) {
  %one = alloca ptr
  %other = alloca ptr
  br i1 %c, label %left, label %right
left:
  call void @work()
  call void @fill(ptr %guard, ptr %one)
  br label %done
right:
  call void @fill(ptr %guard, ptr %other)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @protected_slots(
; CHECK: @llvm.stackprotector(ptr %guard, ptr %one)
; CHECK: @llvm.stackprotector(ptr %guard, ptr %other)
define void @protected_slots(i1 %c, ptr %guard) {
  %one = alloca ptr
  %other = alloca ptr
  br i1 %c, label %left, label %right
left:
  call void @work()
  call void @llvm.stackprotector(ptr %guard, ptr %one)
  br label %done
right:
  call void @llvm.stackprotector(ptr %guard, ptr %other)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @preallocation_tokens(
; CHECK-NEXT: br i1 %c
; CHECK-COUNT-2: call token @llvm.call.preallocated.setup
; CHECK: br label %common.ret
define void @preallocation_tokens(i1 %c) {
  br i1 %c, label %left, label %right
left:
  %one = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %one, i32 0) preallocated(i32)
  call void @consume(ptr preallocated(i32) %a) [ "preallocated"(token %one) ]
  ret void
right:
  %other = call token @llvm.call.preallocated.setup(i32 1)
  %b = call ptr @llvm.call.preallocated.arg(token %other, i32 0) preallocated(i32)
  call void @consume_too(ptr preallocated(i32) %b) [ "preallocated"(token %other) ]
  ret void
}
