; Undefined behaviour and limits stop a run at their instruction.

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @launch()

; RUN: lithe run --entry=index %s 3 | FileCheck %s --check-prefix=INSIDE
; INSIDE: i32 0
; RUN: not lithe run --entry=index %s 4 2>&1 | FileCheck %s --check-prefix=BOUNDS
; BOUNDS:      error: undefined behaviour: access to 4 bytes at @table+16 is out of bounds: the object has 16 bytes
; BOUNDS-NEXT: in @index, block %0:
; BOUNDS-NEXT: %value = load i32, ptr %slot
@table = constant [4 x i32] zeroinitializer
define i32 @index(i64 %i) {
  %slot = getelementptr i32, ptr @table, i64 %i
  %value = load i32, ptr %slot
  ret i32 %value
}

; RUN: not lithe run --entry=stale %s 2>&1 | FileCheck %s --check-prefix=FREED
; FREED: access to heap outside its lifetime
define void @stale() {
  %p = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  store i8 0, ptr %p
  ret void
}

; RUN: not lithe run --entry=scoped %s 2>&1 | FileCheck %s --check-prefix=SCOPE
; SCOPE: access to %slot outside its lifetime
; SCOPE: store i8 2
define void @scoped() {
  %slot = alloca i8
  call void @llvm.lifetime.start(ptr %slot)
  store i8 1, ptr %slot
  call void @llvm.lifetime.end(ptr %slot)
  store i8 2, ptr %slot
  ret void
}

; RUN: not lithe run --entry=divide %s 1 0 2>&1 | FileCheck %s --check-prefix=ZERO
; ZERO: division by zero
; RUN: not lithe run --entry=divide %s -- -128 -1 2>&1 | FileCheck %s --check-prefix=OVERFLOW
; OVERFLOW: the signed division overflows
define i8 @divide(i8 %x, i8 %y) {
  %q = sdiv i8 %x, %y
  ret i8 %q
}

; RUN: not lithe run --entry=spin %s undef 2>&1 | FileCheck %s --check-prefix=BRANCH
; BRANCH: the branch condition is undef
; RUN: not lithe run --entry=spin --max-steps=1000 %s true 2>&1 | FileCheck %s --check-prefix=STEPS
; STEPS: error: the limit of 1000 steps is reached
define void @spin(i1 %again) {
  br label %loop
loop:
  br i1 %again, label %loop, label %done
done:
  ret void
}

; RUN: not lithe run --entry=recurse %s 2>&1 | FileCheck %s --check-prefix=DEPTH
; DEPTH: the limit of 10000 nested calls is reached
define void @recurse() {
  call void @recurse()
  ret void
}

; RUN: not lithe run --entry=hoard --max-memory=1 %s 2>&1 | FileCheck %s --check-prefix=MEMORY
; MEMORY: the limit of 1048576 bytes of memory is reached
define void @hoard() {
  %p = call ptr @malloc(i64 2000000)
  store i8 0, ptr %p
  ret void
}

; RUN: lithe run --entry=misaligned %s 2>&1 | FileCheck %s --check-prefix=ALIGN -DKIND=warning
; RUN: not lithe run --entry=misaligned --strict-alignment %s 2>&1 | FileCheck %s --check-prefix=ALIGN -DKIND=error
; ALIGN: [[KIND]]: undefined behaviour: @table+2 is not aligned to 4 bytes
define i32 @misaligned() {
  %value = load i32, ptr getelementptr (i8, ptr @table, i64 2), align 4
  ret i32 %value
}

; RUN: not lithe run --entry=host %s 2>&1 | FileCheck %s --check-prefix=HOST
; HOST: error: not supported: a call of @launch
define void @host() {
  call void @launch()
  ret void
}
